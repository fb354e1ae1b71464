"""Loads a split, and hands it to pandas and to Hugging Face datasets."""

import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from ._program import Error, flags, run
from ._records import Pair, Passage, as_row, read_pair, read_passage
from ._source import Source, find_source
from ._table import Cell, Shown, Table

Item = TypeVar("Item", bound=Pair | Passage, covariant=True)
Unit = Literal["pair", "sentence", "document"]


@dataclass(frozen=True)
class Task:
    """What a task asks. `types` are those of its relations or, if it has none, of its mentions."""

    name: str
    kind: str
    types: tuple[str, ...]
    mention_types: tuple[str, ...]
    directed: bool
    multi_label: bool
    credit: str


class Split(Shown, Sequence[Item]):
    """The items of a split, always in the same order. It stands for its task in `score`, `compare` and `submit`."""

    def __init__(self, task: Task, unit: Unit, items: tuple[Item, ...], source: Source) -> None:
        self.task = task
        self.name = source.split
        self.unit = unit
        self._items = items
        self._source = source
        # A slice keeps the length of what was loaded.
        self._loaded = len(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Split[Item]": ...
    def __getitem__(self, index: int | slice) -> "Item | Split[Item]":
        if isinstance(index, slice):
            part = Split(self.task, self.unit, self._items[index], self._source)
            part._loaded = self._loaded
            return part
        if isinstance(index, str):
            raise TypeError(f"a split is indexed by position, not by {index!r}: for columns or ids, use to_pandas()")
        return self._items[index]

    def _require_whole(self) -> None:
        """The scorer counts every item of a split, so a slice would pass for a system that missed the rest."""
        if len(self) < self._loaded:
            raise Error(
                f"this slice has {len(self):,} of the {self._loaded:,} {self.unit}s of the {self.name} split, "
                "and a run is scored on them all: pass the whole split, with predictions that have ids"
            )

    def to_list(self) -> list[dict[str, Any]]:
        """Return a row of plain values for each item. A blind split has no columns for the answers."""
        return [as_row(item) for item in self]

    def to_pandas(self) -> Any:
        """Return the rows as a `pandas.DataFrame`."""
        import pandas

        return pandas.DataFrame(self.to_list())

    def to_dataset(self) -> Any:
        """Return the rows as a `datasets.Dataset`."""
        import datasets

        return datasets.Dataset.from_list(self.to_list())

    def _tables(self) -> list[Table]:
        title = f"{self.task.name}, {self.name} split: {len(self):,} {self.unit}{'' if len(self) == 1 else 's'}"
        rows = [preview(item) for item in self._items[:5]]
        return [Table(title, list(rows[0]) if rows else [], [list(row.values()) for row in rows])]


def preview(item: Pair | Passage) -> dict[str, Cell]:
    text = item.text if len(item.text) <= 60 else item.text[:59] + "…"
    if isinstance(item, Pair):
        return {"id": item.id, "e1": item.e1.text, "e2": item.e2.text, "label": item.label, "text": text}
    lists = {"mentions": item.mentions, "relations": item.relations, "concepts": item.concepts}
    return {"id": item.id, **{name: len(found) for name, found in lists.items() if found is not None}, "text": text}


def load(
    task: str | os.PathLike[str],
    split: str = "train",
    *,
    server: str | None = None,
    labels: bool | None = None,
    unit: Unit | None = None,
    accept_terms: bool = False,
    enrol: bool = False,
    code: str | None = None,
) -> Split[Any]:
    """Load a split: a `Pair` for each pair where the task gives them, or else a `Passage` for each text.

    task: a built-in task, a server's, or the path of a task file or a download.
    server: its URL. A name that is not built in is by default on the server of the last login.
    labels: whether the gold comes too. By default train and dev have it, and test is blind.
    unit: in a corpus of whole texts, "document" in place of pairs, or "sentence" in place of documents.
    accept_terms, enrol, code: for a task that asks for them. Its refusal says which.
    """
    gold = split != "test" if labels is None else labels
    admission = flags(accept_terms=accept_terms, enrol=enrol, code=code)
    source = find_source(task, split, server).fetched(gold=gold, admission=admission)
    return read_split(source, gold=gold, unit=unit)


def read_split(source: Source, *, gold: bool = False, unit: Unit | None = None) -> Split[Any]:
    with tempfile.TemporaryDirectory() as scratch:
        output = run(["corpus", "records", *source.offline_flags(Path(scratch)), *flags(labels=gold, unit=unit)])
    lines = map(json.loads, output.splitlines())
    heading = next(lines)
    read = read_pair if heading["unit"] == "pair" else read_passage
    return Split(read_task(heading["task"]), heading["unit"], tuple(read(line) for line in lines), source)


def read_task(task: dict[str, Any]) -> Task:
    return Task(
        name=task["name"],
        kind=task["kind"],
        types=tuple(task.get("types", ())),
        mention_types=tuple(task.get("mention_types", ())),
        directed=task.get("directed", False),
        multi_label=task.get("multi_label", False),
        credit=task.get("credit", ""),
    )
