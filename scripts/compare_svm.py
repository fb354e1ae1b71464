#!/usr/bin/env python3
"""Time the svm baseline beside scikit-learn's LinearSVC, on the same features.

usage: scripts/compare_svm.py [TASK]      (default: ddi2013)

Run it from the root of the repository, with DDIBOARD_CORPORA naming the folder
of the archives. Each side runs five times on one core, in turn, and its best
figures are printed. Both solve the same problems: a detector and a machine for
each type, for three folds, for train, and for train with dev.
Needs Go and scikit-learn, on Linux or macOS.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
# As in baselines/svm.
COST, FOLDS, PRIOR_PAIRS, ROUGH, FINE = 1.5, 3, 5, 1.0, 0.1


def fit_all(path):
    """Print the seconds of LinearSVC's fits."""
    import numpy as np
    from sklearn.datasets import load_svmlight_file
    from sklearn.svm import LinearSVC

    x, y, document = load_svmlight_file(path, query_id=True)
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    with open(path, encoding="utf-8") as lines:
        splits, weights = zip(*(line.rsplit(None, 2)[1:] for line in lines))
    train, weight = np.array(splits) == "train", np.array(weights, dtype=float)

    def seconds(rows, labels, weight, tolerance):
        machine = LinearSVC(C=COST, dual=True, fit_intercept=False, tol=tolerance, random_state=1)
        start = time.perf_counter()
        machine.fit(rows, labels, sample_weight=weight)
        return time.perf_counter() - start

    total = 0
    trials = [(train & (document % FOLDS != fold), ROUGH) for fold in range(FOLDS)]
    for chosen, tolerance in trials + [(train, ROUGH), (np.ones_like(train), FINE)]:
        rows, labels, w = x[chosen], y[chosen], weight[chosen]
        sides = [labels > 0, labels == 0]
        prior = PRIOR_PAIRS / (w.sum() + 2)
        yes, no = ((rows[side] != 0).T @ w[side] / (w[side].sum() + 1) + prior for side in sides)
        scaled = rows.copy()
        scaled.data *= np.sqrt(np.abs(np.log(yes / no)))[scaled.indices]
        total += seconds(scaled, sides[0], w, tolerance)
        if y.max() > 1:
            total += seconds(rows[sides[0]], labels[sides[0]], w[sides[0]], tolerance)
    print(total)


def measure(command, stdout):
    """Return a command's wall seconds, processor seconds and peak megabytes."""
    one_core = dict(os.environ, GOMAXPROCS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    start = time.perf_counter()
    with open(stdout, "wb") as out, tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdout=out, stderr=errors, env=one_core)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read().decode())
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main(task="ddi2013"):
    if not os.environ.get("DDIBOARD_CORPORA"):
        sys.exit(__doc__)
    os.environ["DDIBOARD_TASK"] = task
    with tempfile.TemporaryDirectory() as folder:
        ddiboard, benchmark, features, out = (Path(folder, name) for name in ("ddiboard", "svm.test", "features", "out"))
        subprocess.run(["go", "build", "-o", ddiboard, "."], check=True)
        subprocess.run(["go", "test", "-c", "-o", benchmark, "./baselines/svm"], check=True)
        measure([ddiboard, "baseline", "features"], features)
        rounds = []
        for _ in range(ROUNDS):
            ours = measure([ddiboard, "baseline", "run", "svm"], out)
            measure([benchmark, "-test.run=^$", "-test.bench=Fit", "-test.benchtime=1x"], out)
            our_fits = float(re.search(r"(\d+) ns/op", out.read_text())[1]) / 1e9
            theirs = measure([sys.executable, __file__, "--fit", features], out)
            rounds.append((our_fits, *ours, float(out.read_text()), *theirs))
    best = [min(column) for column in zip(*rounds)]
    row = "{:46}{:8.2f}{:8.2f}{:8.2f}{:9.0f}".format
    print(f"{'':46}{'fits s':>8}{'all s':>8}{'CPU s':>8}{'peak MB':>9}")
    print(row("ddiboard, from the archive to the run", *best[:4]))
    print(row("LinearSVC, from the feature file to the models", *best[4:]))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--fit"]:
        fit_all(sys.argv[2])
    else:
        main(*sys.argv[1:])
