"""Exports a cross-encoder as it is published, in 32-bit floats, for the benchmark's plain build."""

from transformers import AutoModelForSequenceClassification

from .encoder import base_tokenizer
from .export import trace
from .job import read_job


def main() -> None:
    job, folder = read_job()
    base_tokenizer(job["base"]).save(str(folder / "tokenizer.json"), pretty=False)
    unfinished = folder / "model.part"
    trace(AutoModelForSequenceClassification.from_pretrained(job["base"]), unfinished)
    unfinished.replace(folder / "model.onnx")


if __name__ == "__main__":
    main()
