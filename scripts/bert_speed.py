#!/usr/bin/env python3
"""Set the training throughput of BERT-base against PyTorch's, on two cores.

usage: bert_speed.py [ROUNDS]

A step is the encoder with dropout, a classifier, clipping and Adam, on 16 rows of 48 word
pieces. The two sides take turns, in float32 and, where ddiboard has kernels for it, in
bfloat16 or int16. PyTorch cannot train in int16, so it stays in float32 there.
Needs Linux, Go, PyTorch, transformers and a quiet machine.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROWS, LENGTH, CLASSES = 16, 48, 5
CORES, STEPS = 2, 3
# Left alone, glibc returns PyTorch's buffers to the system between steps. It reads these as a process starts.
KEEP_BUFFERS = {"MALLOC_MMAP_THRESHOLD_": str(2**31), "MALLOC_TRIM_THRESHOLD_": str(2**33)}


def pytorch() -> Callable[[str], float]:
    """Returns a function that measures pieces a second at a precision."""
    import torch  # only now, so that its threads start on the chosen cores
    from transformers import BertConfig, BertForSequenceClassification

    torch.set_num_threads(CORES)
    torch.set_flush_denormal(True)
    # ddiboard drops no attention weights, and without that PyTorch has its fused attention.
    config = BertConfig(num_labels=CLASSES, attention_probs_dropout_prob=0.0)
    model = BertForSequenceClassification(config).train()
    solver = torch.optim.AdamW(model.parameters(), 1e-5, fused=True)

    def step(precision: str) -> None:
        pieces = torch.randint(config.vocab_size, (ROWS, LENGTH))
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bfloat16"):
            loss = model(pieces, labels=torch.randint(CLASSES, (ROWS,))).loss
        solver.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        solver.step()

    def measure(precision: str) -> float:
        step(precision)
        start = time.perf_counter()
        for _ in range(STEPS):
            step(precision)
        return STEPS * ROWS * LENGTH / (time.perf_counter() - start)

    return measure


def ddiboard(binary: Path) -> dict[str, float]:
    """Pieces a second at each precision that the processor has."""
    options = ["-test.run=^$", "-test.bench=Learn", f"-test.cpu={CORES}", f"-test.benchtime={STEPS}x"]
    output = subprocess.run([binary, *options], check=True, capture_output=True, text=True).stdout
    return {name: float(rate) for name, rate in re.findall(r"Learn/(\w+).*?([\d.]+) pieces/s", output)}


def compare(binary: Path, rounds: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    print(f"Load average {os.getloadavg()[0]:.1f}. Word pieces a second, as medians of {rounds} rounds.")
    measure = pytorch()
    rates: dict[str, list[tuple[float, float]]] = {}
    for _ in range(rounds):
        for precision, rate in ddiboard(binary).items():
            rates.setdefault(precision, []).append((rate, measure(precision)))
    for precision, pairs in rates.items():
        ours, theirs = zip(*pairs, strict=True)
        ratios = [a / b for a, b in pairs]
        print(
            f"{precision}: ddiboard {median(ours):.0f}, PyTorch {median(theirs):.0f},",
            f"ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        )


def main() -> None:
    if not KEEP_BUFFERS.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | KEEP_BUFFERS)
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "network.test")
        root = Path(__file__).resolve().parent.parent
        subprocess.run(["go", "test", "-c", "-o", binary, "./baselines/bert/network"], cwd=root, check=True)
        compare(binary, int(sys.argv[1]) if len(sys.argv) > 1 else 5)


if __name__ == "__main__":
    main()
