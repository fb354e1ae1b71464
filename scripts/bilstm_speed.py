#!/usr/bin/env python3
"""Set the BiLSTM's training throughput against PyTorch's, on one core and on two.

usage: bilstm_speed.py [ROUNDS]

A step is embeddings, two BiLSTM layers of 100, a softmax, clipping and Adam, on
64 sentences of 40 tokens with 214 inputs. The two sides take turns on the same
cores, in float32 and, where ddiboard has kernels for it, in bfloat16.
Needs Linux, Go, PyTorch and a quiet machine.
"""

import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TABLES = [(500, 200), (50, 4), (33, 5), (33, 5)]
SENTENCES, LENGTH, HIDDEN, CLASSES = 64, 40, 100, 5
SECONDS = 2
BFLOAT16_KERNELS = ("bf16", "amx")


def pytorch(threads, bfloat16):
    import torch  # only now, so that its threads start on the chosen cores

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    tables = torch.nn.ModuleList(torch.nn.Embedding(*table) for table in TABLES)
    lstm = torch.nn.LSTM(sum(size for _, size in TABLES), HIDDEN, num_layers=2, bidirectional=True)
    classifier = torch.nn.Linear(2 * HIDDEN, CLASSES)
    parameters = [*tables.parameters(), *lstm.parameters(), *classifier.parameters()]
    solver = torch.optim.Adam(parameters, 0.002, fused=True)
    # Sentences of one length need no packing, so PyTorch takes its fast path through oneDNN.
    rows = [torch.randint(count, (LENGTH, SENTENCES)) for count, _ in TABLES]

    def step():
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            _, (last, _) = lstm(torch.cat([table(r) for table, r in zip(tables, rows)], 2))
            logits = classifier(torch.cat([last[-2], last[-1]], 1))
            loss = torch.nn.functional.cross_entropy(logits, torch.randint(CLASSES, (SENTENCES,)))
        solver.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 5)
        solver.step()

    for _ in range(5):
        step()
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        step()
        steps += 1
    return steps * SENTENCES * LENGTH / (time.perf_counter() - start)


def ddiboard(binary, kernels, threads, duration):
    """Tokens a second, by the name of each set of kernels that matches."""
    options = ["-test.run=^$", f"-test.bench=Learn/^{kernels}$/bare", f"-test.cpu={threads}", f"-test.benchtime={duration}"]
    output = subprocess.run([binary, *options], check=True, capture_output=True, text=True).stdout
    return {name: float(rate) for name, rate in re.findall(r"Learn/(\w+)/bare.*?([\d.]+) tokens/s", output)}


def compare(binary, rounds):
    available = list(ddiboard(binary, ".*", 1, "1x"))
    exact = [name for name in available if name not in BFLOAT16_KERNELS][-1]
    cores = sorted(os.sched_getaffinity(0))
    print(f"Load average {os.getloadavg()[0]:.1f}. Tokens a second, as medians of {rounds} rounds.")
    print(f"{'Cores':5} {'Kernels':8} {'Numbers':9} {'ddiboard':>9} {'PyTorch':>9} {'Ratio':>6}  Range of the ratio")
    for threads in range(1, min(2, len(cores)) + 1):
        os.sched_setaffinity(0, cores[:threads])
        with multiprocessing.get_context("spawn").Pool(1) as worker:
            for kernels in available[available.index(exact) :]:
                bfloat16 = kernels in BFLOAT16_KERNELS
                ours, theirs = [], []
                for _ in range(rounds):
                    ours.append(ddiboard(binary, kernels, threads, f"{SECONDS}s")[kernels])
                    theirs.append(worker.apply(pytorch, (threads, bfloat16)))
                ratios = [a / b for a, b in zip(ours, theirs)]
                print(
                    f"{threads:<5} {kernels:8} {'bfloat16' if bfloat16 else 'float32':9} {statistics.median(ours):9.0f}",
                    f"{statistics.median(theirs):9.0f} {statistics.median(ratios):6.2f}  {min(ratios):.2f} to {max(ratios):.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        test = Path(folder, "network.test")
        subprocess.run(["go", "test", "-c", "-o", test, "./baselines/bilstm/network"], cwd=Path(__file__).resolve().parent.parent, check=True)
        compare(test, int(sys.argv[1]) if len(sys.argv) > 1 else 5)
