"""Writes the files of this folder with PyTorch and transformers: one tiny BERT, in each form that people publish.

Run it here. expected.json has the weights, which even bfloat16 holds exactly.
"""

import json
from collections import OrderedDict
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import BertConfig, BertForPreTraining, BertTokenizer

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "Aspirin", "##s"]

Weights = dict[str, torch.Tensor]


def as_from_tensorflow(weights: Weights) -> Weights:
    """Converted checkpoints have gamma and beta, transposed matrices, and whole numbers among the weights."""
    converted = OrderedDict({"bert.embeddings.position_ids": torch.arange(5).expand((1, -1))})
    for name, tensor in weights.items():
        old_name = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta")
        is_linear = tensor.dim() == 2 and "embeddings" not in name
        converted[old_name] = tensor.t().contiguous().t() if is_linear else tensor
    return converted


def in_one_storage(weights: Weights) -> Weights:
    """Some optimizers keep all parameters as views of one tensor."""
    flat = torch.cat([tensor.flatten() for tensor in weights.values()])
    parts = flat.split([tensor.numel() for tensor in weights.values()])
    views = zip(weights.items(), parts, strict=True)
    return {name: torch.nn.Parameter(part.view(tensor.shape)) for (name, tensor), part in views}


def cast(weights: Weights, numbers: torch.dtype) -> Weights:
    return {name: tensor.to(numbers) for name, tensor in weights.items()}


def main() -> None:
    torch.manual_seed(1)
    config = BertConfig(
        vocab_size=8,
        hidden_size=4,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=6,
        max_position_embeddings=5,
    )
    whole = BertForPreTraining(config)
    for parameter in whole.parameters():
        parameter.data = torch.randint(-128, 128, parameter.shape) / 64
    bare = whole.bert.state_dict()

    config.save_pretrained(".")
    BertTokenizer(vocab={piece: i for i, piece in enumerate(PIECES)}, do_lower_case=False).save_pretrained(".")
    expected = {name: tensor.flatten().tolist() for name, tensor in bare.items()}
    Path("expected.json").write_text(json.dumps(expected) + "\n")

    Path("weights").mkdir(exist_ok=True)
    torch.save(whole.state_dict(), "weights/zip.bin")
    torch.save(in_one_storage(bare), "weights/views.bin")
    torch.save(cast(bare, torch.float16), "weights/float16.bin")
    torch.save(cast(bare, torch.bfloat16), "weights/old-bfloat16.bin", _use_new_zipfile_serialization=False)
    torch.save(as_from_tensorflow(whole.state_dict()), "weights/old.bin", _use_new_zipfile_serialization=False)
    for name in ["float64", "float32", "float16", "bfloat16"]:
        save_file(cast(bare, getattr(torch, name)), f"weights/{name}.safetensors", metadata={"format": "pt"})
    torch.save(torch.nn.Linear(1, 1), "module.bin")


if __name__ == "__main__":
    main()
