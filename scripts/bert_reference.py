#!/usr/bin/env python3
"""Record what PyTorch and Hugging Face's BERT compute on real weights, for the test of ddiboard's network.

usage: bert_reference.py > baselines/bert/network/testdata/pytorch.json

Needs PyTorch and transformers. A tensor is too large to keep, so it is
recorded as its length and its product with a fixed, noisy vector.
"""

import json
import sys
from dataclasses import asdict, dataclass

import torch
from torch import Tensor
from transformers import AutoTokenizer, BertModel

ENCODER = "google-bert/bert-base-uncased"
ROLES, KINDS, RANGES, CLASSES = 3, 3, 3, 5


@dataclass
class Window:
    pieces: list[int]
    kinds: list[int]
    pairs: list[tuple[int, int]]
    classes: list[int]


def noise(*shape: int) -> Tensor:
    """The same numbers as the test's function of this name."""
    index = torch.arange(torch.Size(shape).numel(), dtype=torch.int64)
    return ((index * index % 10007).double() / 10007 - 0.5).float().view(shape)


def summary(tensor: Tensor | None) -> dict[str, float]:
    assert tensor is not None
    flat = tensor.detach().flatten().double()
    return {"length": flat.norm().item(), "product": (flat @ noise(len(flat)).double()).item()}


def make_window(text: str, classes: list[int]) -> Window:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    pieces = tokenizer.encode(text)
    drug = tokenizer.convert_tokens_to_ids("drug")
    mentions = [i for i, piece in enumerate(pieces) if piece == drug]
    kinds = [1 + i % 2 if piece == drug else 0 for i, piece in enumerate(pieces)]
    pairs = [(first, second) for first in mentions for second in mentions if first < second]
    return Window(pieces, kinds, pairs, classes)


def encode(bert: BertModel, own: dict[str, Tensor], window: Window) -> Tensor:
    text = len(window.pieces)
    positions = torch.tensor([*range(text), *(position for pair in window.pairs for position in pair)])
    roles = torch.tensor([0] * text + [1, 2] * len(window.pairs))
    sees = torch.zeros(len(positions), len(positions), dtype=torch.bool)
    sees[:, :text] = True
    for first in range(text, len(positions), 2):
        sees[first : first + 2, first : first + 2] = True
    vectors = bert.embeddings.word_embeddings(torch.tensor(window.pieces)[positions])
    vectors = vectors + own["roles"][roles] + own["kinds"][torch.tensor(window.kinds)[positions]]
    output = bert(
        inputs_embeds=vectors[None],
        position_ids=positions[None],
        token_type_ids=torch.zeros_like(positions)[None],
        attention_mask=torch.where(sees, 0.0, -torch.inf)[None, None],
    )
    encoded: Tensor = output.last_hidden_state[0]
    return encoded


def dense(parameter: Tensor, x: Tensor) -> Tensor:
    outputs = len(parameter)
    flat = parameter.flatten()
    return torch.nn.functional.linear(x, flat[:-outputs].view(outputs, -1), flat[-outputs:])


def main() -> None:
    bert = BertModel.from_pretrained(ENCODER, add_pooling_layer=False, attn_implementation="eager").eval()
    hidden = bert.config.hidden_size
    shapes = {
        "roles": (ROLES, hidden),
        "kinds": (KINDS, hidden),
        "head": (hidden, RANGES * hidden + 1),
        "classifier": (CLASSES, hidden + 1),
    }
    own = {name: (noise(*shape) / 16).requires_grad_() for name, shape in shapes.items()}
    windows = [
        make_window("Drug may raise the plasma concentration of drug, but not that of drug.", [1, 0, 0]),
        make_window("Avoid drug with drug.", [3]),
    ]
    encoded = [encode(bert, own, window) for window in windows]
    joined = []
    for window, vectors in zip(windows, encoded, strict=True):
        markers = vectors[len(window.pieces) :].view(len(window.pairs), 2 * hidden)
        for (first, second), pair in zip(window.pairs, markers, strict=True):
            joined.append(torch.cat([vectors[first : second + 1].mean(0), pair]))
    logits = dense(own["classifier"], torch.nn.functional.gelu(dense(own["head"], torch.stack(joined))))
    loss = torch.nn.functional.cross_entropy(logits, torch.tensor([c for window in windows for c in window.classes]))
    loss.backward()

    gradients = {name: summary(p.grad) for name, p in [*bert.named_parameters(), *own.items()]}
    # ddiboard's roles take the place of these.
    del gradients["embeddings.token_type_embeddings.weight"]
    record = {
        "encoder": ENCODER,
        "windows": [asdict(window) for window in windows],
        "encoded": [summary(token) for token in torch.cat(encoded)],
        "probabilities": logits.softmax(1).tolist(),
        "loss": loss.item(),
        "gradients": gradients,
    }
    json.dump(record, sys.stdout)
    print()


if __name__ == "__main__":
    main()
