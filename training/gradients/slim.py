"""A BERT-like classifier whose layers may differ in their number of heads and neurons."""

from pathlib import Path
from typing import Any

from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForSequenceClassification

FAMILY = ("roberta", "xlm-roberta", "camembert")


def is_slim(config: Any) -> bool:
    """Whether `prune` and the fused graph know this architecture."""
    return config.model_type in FAMILY and config.hidden_act == "gelu"


def load_classifier(folder: Path) -> Any:
    config = AutoConfig.from_pretrained(folder)
    # Other architectures are exported by tracing, which needs the plain attention.
    attention = "sdpa" if is_slim(config) else "eager"
    model = AutoModelForSequenceClassification.from_config(config, attn_implementation=attention)
    adopt(model, load_file(folder / "model.safetensors"))
    if is_slim(config):
        model.base_model.encoder.layer[-1].attention.output.register_forward_pre_hook(first_token)
    return model.eval()


def adopt(model: nn.Module, parameters: dict[str, Tensor]) -> None:
    """Gives the model these parameters, in whatever size they have."""
    for name, values in parameters.items():
        model.get_parameter(name).data = values.float().contiguous()


def first_token(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    """The classifier reads only the first token, so the top layer need not finish the others."""
    return tuple(each[:, :1] for each in inputs)
