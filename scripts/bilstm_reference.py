#!/usr/bin/env python3
"""Write PyTorch's outputs and gradients for a small network of each attention.

usage: bilstm_reference.py > baselines/bilstm/network/testdata/pytorch.json

The Go tests load the same weights and must get the same figures. Needs PyTorch.
"""

import json

import torch
from torch.nn.functional import cross_entropy, pad
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

TABLES = [(7, 3), (3, 2)]
HIDDEN, CLASSES, MAX_LENGTH = 3, 3, 6
STATES = 2 * HIDDEN
LENGTHS = [4, 1, 5, 4]
# As in baselines/bilstm/network/self.go.
SHARED_SCALE, POSITION_SCALE = 1 / 2, 1 / 256


def new_weights(attention):
    """The weights in Go's layout and order: a row for each input, then one for the bias."""
    shapes = {f"table{i}": table for i, table in enumerate(TABLES)}
    for layer, size in enumerate([sum(size for _, size in TABLES), STATES]):
        for direction in ("forward", "reverse"):
            shapes[f"lstm{layer}.{direction}"] = (size + HIDDEN + 1, 4 * HIDDEN)
    if attention != "none":
        shapes["attention"] = (STATES + 1, STATES)
    if attention == "context":
        shapes["context"] = (1, STATES)
    if attention == "self":
        shapes |= {"keys": (STATES, STATES), "positions": (CLASSES, MAX_LENGTH * STATES)}
    shapes |= {"classifier": (CLASSES, STATES), "bias": (1, CLASSES)}
    return {name: torch.randn(shape).round(decimals=2).requires_grad_() for name, shape in shapes.items()}


def run_lstm(weights, sentences):
    """Each sentence's states by torch.nn.LSTM, and its last state."""
    parameters = {}
    for layer in range(2):
        for direction, suffix in (("forward", ""), ("reverse", "_reverse")):
            w, name = weights[f"lstm{layer}.{direction}"], f"l{layer}{suffix}"
            parameters |= {
                f"weight_ih_{name}": w[: -HIDDEN - 1].T,
                f"weight_hh_{name}": w[-HIDDEN - 1 : -1].T,
                f"bias_ih_{name}": w[-1],
                f"bias_hh_{name}": torch.zeros(4 * HIDDEN),
            }
    lstm = torch.nn.LSTM(sentences[0].shape[1], HIDDEN, num_layers=2, bidirectional=True)
    packed = pack_sequence(sentences, enforce_sorted=False)
    states, (last, _) = torch.func.functional_call(lstm, parameters, (packed,))
    return unpack_sequence(states), torch.cat([last[-2], last[-1]], 1)


def logits(attention, weights, h, last):
    classifier, sentence = weights["classifier"], last
    if attention != "none":
        u = torch.tanh(h @ weights["attention"][:-1] + weights["attention"][-1])
    if attention == "standard":
        sentence = (u.softmax(0) * h).sum(0)
    if attention == "context":
        sentence = (u @ weights["context"][0]).softmax(0) @ h
    if attention == "self":
        s = (u @ (u @ weights["keys"]).T).softmax(1) @ u
        sentence = pad(s, (0, 0, 0, MAX_LENGTH - len(s))).flatten()
        classifier = SHARED_SCALE * classifier.repeat(1, MAX_LENGTH) + POSITION_SCALE * weights["positions"]
    return classifier @ sentence + weights["bias"][0]


def figures(tensor):
    return [float(f"{x:.7g}") for x in tensor.flatten().tolist()]


def case(attention):
    weights = new_weights(attention)
    rows = [[torch.randint(count, (length,)) for count, _ in TABLES] for length in LENGTHS]
    classes = torch.randint(CLASSES, (len(LENGTHS),))
    sentences = [torch.cat([weights[f"table{i}"][r] for i, r in enumerate(example)], 1) for example in rows]
    scores = torch.stack([logits(attention, weights, h, last) for h, last in zip(*run_lstm(weights, sentences))])
    loss = cross_entropy(scores, classes)
    loss.backward()
    tables = [{"rows": count, "size": size} for count, size in TABLES]
    return {
        "shape": {"tables": tables, "hidden": HIDDEN, "attention": attention, "classes": CLASSES, "maxLength": MAX_LENGTH},
        "examples": [{"rows": [r.tolist() for r in example], "class": c} for example, c in zip(rows, classes.tolist())],
        "weights": {name: figures(w) for name, w in weights.items()},
        "probabilities": [figures(p) for p in scores.softmax(1)],
        "loss": figures(loss)[0],
        "gradients": {name: figures(w.grad) for name, w in weights.items()},
    }


if __name__ == "__main__":
    torch.manual_seed(1)
    torch.set_default_dtype(torch.float64)
    cases = [json.dumps(case(attention), separators=(",", ":")) for attention in ("none", "context", "standard", "self")]
    print("[\n" + ",\n".join(cases) + "\n]")
