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
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

TABLES = [(500, 200), (50, 4), (33, 5), (33, 5)]
SENTENCES, LENGTH, HIDDEN, CLASSES = 64, 40, 100, 5
SECONDS = 2
BFLOAT16_KERNELS = "bf16"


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
    available = [name for name in ddiboard(binary, ".*", 1, "1x") if name != "int16"]  # only bert uses int16
    # Kernels come slowest first, so each kind of number gets its fastest.
    kernels = {"bfloat16" if name == BFLOAT16_KERNELS else "float32": name for name in available}
    pairings = [(numbers, numbers) for numbers in kernels]
    if "bfloat16" in kernels:
        pairings.insert(0, ("bfloat16", "float32"))  # each side's default
    # Left alone, glibc returns PyTorch's buffers to the system between steps, which costs it up to a quarter.
    os.environ |= {"MALLOC_MMAP_THRESHOLD_": str(2**31), "MALLOC_TRIM_THRESHOLD_": str(2**32)}
    cores = sorted(os.sched_getaffinity(0))
    print(f"Kernels {' and '.join(kernels.values())}, load average {os.getloadavg()[0]:.1f}. Tokens a second, as medians of {rounds} rounds.")
    print(f"Cores  {'ddiboard':16}  {'PyTorch':16}  Ratio (range)")
    for threads in range(1, min(2, len(cores)) + 1):
        os.sched_setaffinity(0, cores[:threads])
        ours, theirs = defaultdict(list), defaultdict(list)
        with multiprocessing.get_context("spawn").Pool(1) as worker:
            for _ in range(rounds):
                for numbers, name in kernels.items():
                    ours[numbers].append(ddiboard(binary, name, threads, f"{SECONDS}s")[name])
                    theirs[numbers].append(worker.apply(pytorch, (threads, numbers == "bfloat16")))
        for a, b in pairings:
            ratios = [x / y for x, y in zip(ours[a], theirs[b])]
            print(
                f"{threads:<5}  {a:8} {median(ours[a]):7.0f}  {b:8} {median(theirs[b]):7.0f}",
                f" {median(ratios):5.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        test = Path(folder, "network.test")
        subprocess.run(["go", "test", "-c", "-o", test, "./baselines/bilstm/network"], cwd=Path(__file__).resolve().parent.parent, check=True)
        compare(test, int(sys.argv[1]) if len(sys.argv) > 1 else 5)
