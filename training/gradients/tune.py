"""Fine-tunes the cross-encoder, without signals, so that it can also teach the embedder."""

import torch

from .coral import CrossEncoder, Example, class_weights
from .job import Checkpoint, read_job, read_lines, write_json
from .slim import load_classifier
from .trainer import create_accelerator, predict, train

HEAD_EXAMPLES = 256


def main() -> None:
    job, folder = read_job()
    # Not among the settings that a checkpoint must match, so that another share needs no new run.
    blend = job.pop("blend")
    accelerator = create_accelerator(job)
    start, end = folder / job["from"], folder / job["to"]
    examples = [Example(**line) for line in read_lines(end.with_suffix(".jsonl"))]
    model = CrossEncoder(start, signals=0)
    # A head that fits the base from the start keeps the first gradients from undoing what the base knows.
    sample = [examples[index] for index in torch.randperm(len(examples))[:HEAD_EXAMPLES]]
    logits = predict(model, sample, accelerator)
    if logits.std() > 0.5:
        model.head.fit(logits, sample, class_weights(examples, job["classWeights"]))
    model.absorb_scale()

    if job["frozenLayers"] > 0:
        model.transformer.base_model.embeddings.requires_grad_(False)
        model.transformer.base_model.encoder.layer[: job["frozenLayers"]].requires_grad_(False)

    inputs = [end.with_suffix(".jsonl"), start / "model.safetensors"]
    train(model, examples, job, accelerator, Checkpoint(end.with_suffix(".pt"), job, inputs))
    if accelerator.is_main_process:
        model.absorb_scale()
        before = load_classifier(start).to(accelerator.device)
        for now, then in zip(model.transformer.parameters(), before.parameters(), strict=True):
            now.data.lerp_(then.data, blend)
        model.transformer.save_pretrained(end)
        write_json(end / "head.json", {"biases": model.head.biases.tolist(), "signals": []})
    accelerator.end_training()


if __name__ == "__main__":
    main()
