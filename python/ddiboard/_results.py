"""Scores, comparisons, receipts and leaderboards, read from the program's JSON. Each keeps all of that as `json`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, overload

from ._table import Cell, Shown, Table

COUNT_COLUMNS = ("TP", "FP", "FN", "Precision", "Recall", "F1")


@dataclass(frozen=True)
class Measures:
    """The result of one measure. For mentions, `tp` counts those that are wholly right by it."""

    tp: int
    fp: int
    fn: int
    precision: float
    recall: float
    f1: float


def read_figures(result: dict[str, Any]) -> tuple[int, int, int, float, float, float]:
    ratios = float(result["precision"]), float(result["recall"]), float(result["f1"])
    if "tp" in result:
        return result["tp"], result["fp"], result["fn"], *ratios
    near = result["incorrect"] + result["partial"]
    return result["correct"], near + result["spurious"], near + result["missed"], *ratios


def read_interval(result: dict[str, Any]) -> tuple[float, float]:
    return float(result["interval"]["low"]), float(result["interval"]["high"])


def figures_row(name: str, m: Measures) -> list[Cell]:
    return [name, m.tp, m.fp, m.fn, m.precision, m.recall, m.f1]


@dataclass(frozen=True, repr=False)
class Score(Shown, Measures):
    """A run's score. `f1` is the figure that ranks, `measure` its name, and `interval` its 95% interval."""

    task: str
    split: str
    measure: str
    interval: tuple[float, float]
    measures: dict[str, Measures]
    by_type: dict[str, Measures]
    signature: str
    notices: tuple[str, ...] = field(compare=False)
    json: dict[str, Any] = field(compare=False)

    def _tables(self) -> list[Table]:
        low, high = self.interval
        name = self.measure if self.measure.endswith("f1") else self.measure + " F1"
        title = f"{self.task}, {self.split} split: {name} {self.f1:.4f} (95% interval {low:.4f} to {high:.4f})"
        notes = [*self.notices, *reading_notes(self.json), f"Signature: {self.signature}"]
        overall = Table(title, ("Measure", *COUNT_COLUMNS), [figures_row(*row) for row in self.measures.items()], notes)
        by_type = Table("By type", ("Type", *COUNT_COLUMNS), [figures_row(*row) for row in self.by_type.items()])
        return [overall, by_type] if self.by_type else [overall]


def reading_notes(result: dict[str, Any]) -> list[str]:
    read = result.get("reading", {}).get("prediction")
    return [f"Read {read} as the prediction."] if read not in (None, 'key "prediction"') else []


def read_score(score: dict[str, Any], notices: Sequence[str] = ()) -> Score:
    results = {name: value for name, value in score.items() if isinstance(value, dict) and name != "ranking"}
    measures = {name: value for name, value in results.items() if {"tp", "correct"} & set(value) and "f1" in value}
    first = sorted(measures, key=lambda name: name != score["ranking"]["measure"])
    return Score(
        *read_figures(score["ranking"]),
        task=score["task"],
        split=score["split"],
        measure=score["ranking"]["measure"],
        interval=read_interval(score),
        measures={name: Measures(*read_figures(measures[name])) for name in first},
        by_type={name: Measures(*read_figures(result)) for name, result in score.get("by_type", {}).items()},
        signature=score["signature"],
        notices=(*notices, *score["notices"]),
        json=score,
    )


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """A paired test of two runs. `difference` is A minus B. A `fixes` so many of B's errors, and `breaks` others."""

    a: Measures
    b: Measures
    difference: float
    interval: tuple[float, float]
    p_value: float
    fixes: int
    breaks: int
    signature: str
    notices: tuple[str, ...]
    json: dict[str, Any] = field(compare=False)

    @property
    def significant(self) -> bool:
        """Whether the runs differ at the 5% level."""
        return self.p_value <= 0.05

    def _tables(self) -> list[Table]:
        better = "A is better" if self.difference > 0 else "B is better"
        verdict = better if self.significant else "The runs cannot be told apart"
        low, high = self.interval
        notes = [
            f"A minus B: {self.difference:+.4f} (95% interval {low:+.4f} to {high:+.4f})",
            f"A fixes {self.fixes} of B's errors, and makes {self.breaks} that B does not.",
            *self.notices,
            f"Signature: {self.signature}",
        ]
        rows = [figures_row("A", self.a), figures_row("B", self.b)]
        return [Table(f"{verdict} at the 5% level (p = {self.p_value:.4f})", ("Run", *COUNT_COLUMNS), rows, notes)]


def read_comparison(result: dict[str, Any], notices: Sequence[str]) -> Comparison:
    return Comparison(
        a=Measures(*read_figures(result["a"])),
        b=Measures(*read_figures(result["b"])),
        difference=float(result["difference"]),
        interval=read_interval(result),
        p_value=float(result["p_value"]),
        fixes=result["fixes"],
        breaks=result["breaks"],
        signature=result["signature"],
        notices=tuple(notices),
        json=result,
    )


def portion_notes(result: dict[str, Any]) -> list[str]:
    words = {
        "share": "Scores are on the public share of the documents.",
        "rest": "Scores are on the documents outside the public share.",
    }
    return [note for note in (result.get("note"), words.get(result.get("portion", ""))) if note]


@dataclass(frozen=True, repr=False)
class Receipt(Shown):
    """A server's answer to a run.

    `score` is None while the phase hides it, and `note` then says why. `runs_left` is None with no quota.
    A `repeat` is a run that the team had sent before, which cost nothing.
    """

    id: int
    task: str
    phase: str
    team: str
    name: str
    score: Score | None
    note: str
    notices: tuple[str, ...]
    repeat: bool
    late_seconds: int
    runs_left: int | None
    counted_run_id: int | None
    json: dict[str, Any] = field(compare=False)

    def _tables(self) -> list[Table]:
        notes = portion_notes(self.json)
        if self.repeat:
            notes.append("Your team had sent these predictions before, so they cost no quota.")
        if self.json.get("details_kept"):
            notes.append("The run keeps the name, description and declarations that it had.")
        if self.json["state"] in ("withdrawn", "disqualified"):
            notes.append(f"The run is {self.json['state']}.")
        if self.late_seconds:
            notes.append(f"It is late by {self.late_seconds:,} s.")
        if self.counted_run_id is not None:
            notes.append(f"Run {self.counted_run_id} counts for your team.")
        if self.runs_left is not None:
            notes.append(f"Runs left: {self.runs_left}.")
        notes += [notice for notice in self.notices if not self.score or notice not in self.score.notices]
        title = f"Run {self.id} of {self.team} in phase {self.phase} of {self.task}: {self.name}"
        heading = Table(title, notes=notes + reading_notes(self.json))
        return [heading, *(self.score._tables() if self.score else [])]


def read_receipt(receipt: dict[str, Any], notices: Sequence[str]) -> Receipt:
    return Receipt(
        id=receipt["id"],
        task=receipt["task"],
        phase=receipt["phase"],
        team=receipt["team"],
        name=receipt["name"],
        score=read_score(receipt["score"]) if "score" in receipt else None,
        note=receipt.get("note", ""),
        notices=(*notices, *receipt["notices"]),
        repeat=receipt["repeat"],
        late_seconds=receipt.get("late_seconds", 0),
        runs_left=receipt["allowance"].get("runs_left"),
        counted_run_id=receipt.get("counted_run_id"),
        json=receipt,
    )


@dataclass(frozen=True)
class Entry:
    """A row of a leaderboard. `rank` is None for a run that is not ranked."""

    rank: int | None
    team: str
    run_id: int
    run_name: str
    score: Score | None = field(repr=False)
    baseline: bool
    tied_with_leader: bool | None
    late_seconds: int
    sent_at: datetime

    @property
    def f1(self) -> float | None:
        """The figure that ranks."""
        return self.score.f1 if self.score else None


def read_entry(entry: dict[str, Any]) -> Entry:
    return Entry(
        rank=entry.get("rank"),
        team=entry["team"],
        run_id=entry["run_id"],
        run_name=entry["run_name"],
        score=read_score(entry["score"]) if entry["score"] else None,
        baseline=entry.get("baseline", False),
        tied_with_leader=entry.get("tied_with_leader"),
        late_seconds=entry.get("late_seconds", 0),
        sent_at=read_time(entry["sent_at"]),
    )


def read_time(text: str) -> datetime:
    # To the second: Python 3.10 reads only fractions of three or six digits.
    return datetime.strptime(text[:19] + text[19:].lstrip(".0123456789"), "%Y-%m-%dT%H:%M:%S%z")


ENTRY_FIELDS = ("rank", "team", "run_id", "run_name", "baseline", "tied_with_leader", "late_seconds", "sent_at")
SCORE_FIELDS = ("precision", "recall", "f1")


@dataclass(frozen=True, repr=False)
class Leaderboard(Shown, Sequence[Entry]):
    """A phase's entries, best first. While it is `hidden` there are none, and `participants` has each team's runs."""

    task: str
    phase: str
    entries: tuple[Entry, ...]
    hidden: bool
    note: str
    participants: dict[str, int]
    json: dict[str, Any] = field(compare=False)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | Sequence[Entry]:
        return self.entries[index]

    def to_pandas(self) -> Any:
        """Return the entries as a `pandas.DataFrame`."""
        import pandas

        rows = [[getattr(entry, name) for name in ENTRY_FIELDS] + ratios(entry) for entry in self]
        return pandas.DataFrame(rows, columns=[*ENTRY_FIELDS, *SCORE_FIELDS]).astype({"rank": "Int64"})

    def _tables(self) -> list[Table]:
        title = f"Phase {self.phase} of {self.task} ({self.json['phase']['state']})"
        notes = portion_notes(self.json)
        if not self.entries:
            notes += [] if self.participants else ["No runs yet."]
            return [Table(title, ("Team", "Runs"), list(self.participants.items()), notes)]
        measure = next((entry.score.measure for entry in self if entry.score), "")
        figure = {"mean_f1": "Mean F1", "macro_f1": "Macro F1"}.get(measure, "F1")
        rows = [[entry.rank, entry.team, entry.run_name, *ratios(entry), tags(entry)] for entry in self]
        return [Table(title, ("Rank", "Team", "Run", "Precision", "Recall", figure, ""), rows, notes)]


def ratios(entry: Entry) -> list[Cell]:
    return [getattr(entry.score, name) if entry.score else None for name in SCORE_FIELDS]


def tags(entry: Entry) -> str:
    tied = entry.tied_with_leader and entry.rank != 1
    marks = {"baseline": entry.baseline, "late": entry.late_seconds, "tied with the leader": tied}
    return ", ".join(mark for mark, holds in marks.items() if holds)


def read_leaderboard(task: str, board: dict[str, Any]) -> Leaderboard:
    return Leaderboard(
        task=task,
        phase=board["phase"]["slug"],
        entries=tuple(map(read_entry, board["entries"] or ())),
        hidden=board["hidden"],
        note=board.get("note", ""),
        participants={team["team"]: team["runs"] for team in board.get("participants", ())},
        json=board,
    )
