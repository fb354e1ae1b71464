"""Take part in a shared task from Python.

    import ddiboard

    dev = ddiboard.load("ddi2013", "dev")
    print(ddiboard.score({pair.id: "effect" for pair in dev}, dev).f1)

This package computes no score and calls no server: the `ddiboard` program in its wheel does both.
"""

from ._calls import compare, leaderboard, login, score, submit
from ._program import Error
from ._records import Mention, Pair, Passage, Relation
from ._results import Comparison, Entry, Leaderboard, Measures, Receipt, Score
from ._split import Split, Task, load

__all__ = [
    "Comparison",
    "Entry",
    "Error",
    "Leaderboard",
    "Measures",
    "Mention",
    "Pair",
    "Passage",
    "Receipt",
    "Relation",
    "Score",
    "Split",
    "Task",
    "compare",
    "leaderboard",
    "load",
    "login",
    "score",
    "submit",
]
