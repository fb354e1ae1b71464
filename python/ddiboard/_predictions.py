"""Writes predictions as a run in JSON Lines, each under the id of its item.

Which field of a row is the prediction, and whether an id or a label is known, is for the program's reader to say.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ._plain import Missing, plain
from ._program import Error
from ._records import LABEL_SEPARATOR, MENTION_COLUMNS, NO_RELATION, Pair, Passage, as_row
from ._split import Split

# The key under which each kind of task takes a passage's predictions. An end-to-end task takes two.
LIST_KEYS = {
    "detection": "relations",
    "classification": "relations",
    "entities": "mentions",
    "concepts": "concepts",
    "document-relations": "relations",
}

# A dict with only these keys answers for an item without naming it, as a transformers pipeline's does.
ANSWER_KEYS = {"label", "score", "mentions", "relations", "concepts"}

ID_COLUMNS = ("id", "document", "sentence", "e1")
GOLD_COLUMNS = ("label", "mentions", "relations", "concepts")
NAMED_AS_PREDICTION = re.compile("pred|y_hat|guess", re.IGNORECASE)

# These columns of a pair's row only repeat the split.
PAIR_INPUTS = {"document", "source", "sentence", "text"} | {
    f"{side}_{name}" for side in ("e1", "e2") for name in MENTION_COLUMNS
}


@dataclass(frozen=True)
class Run:
    content: bytes
    # Not empty if the predictions had no ids, and were matched by their order.
    notices: tuple[str, ...]
    # The columns that were added to the split's own table, if it is that.
    added: tuple[str, ...]


def write_run(predictions: Any, split: Split[Any]) -> Run:
    return RunWriter(split).write(predictions)


class RunWriter:
    def __init__(self, split: Split[Any]) -> None:
        self.split = split
        self.items = f"{split.unit}s of the {split.name} split of {split.task.name}"
        self.pair_ids = {item.id for item in split if isinstance(item, Pair)}
        self.ids = {name for item in split for name in ids_in(item)}
        self.notices: tuple[str, ...] = ()
        self.added: tuple[str, ...] = ()

    def write(self, predictions: Any) -> Run:
        lines = [json.dumps(record) + "\n" for record in self.records(predictions)]
        if not lines:
            raise Error("there are no predictions")
        return Run("".join(lines).encode(), self.notices, self.added)

    def records(self, predictions: Any) -> list[Any]:
        if hasattr(predictions, "reset_index"):
            return self.of_frame(predictions) if predictions.ndim == 2 else self.of_series(predictions)
        if isinstance(predictions, Mapping):
            return self.of_columns(predictions) if has_columns(predictions) else self.by_key(predictions.items())
        # Arrow's and Polars' tables iterate over their columns.
        for method in ("to_pylist", "to_dicts"):
            if hasattr(predictions, method):
                return self.of_list(getattr(predictions, method)())
        if hasattr(predictions, "tolist"):
            predictions = predictions.tolist()
        if not isinstance(predictions, Iterable) or isinstance(predictions, bytes | bytearray):
            raise Error(f"predictions are a dict, a list, a DataFrame or a path, not a {type(predictions).__name__}")
        return self.of_list(list(predictions), ordered=not isinstance(predictions, set | frozenset))

    def of_frame(self, frame: Any) -> list[Any]:
        if not frame.columns.is_unique:
            raise Error("two columns of the DataFrame have the same name: keep one")
        index = frame.index
        if any(name is not None and name not in frame.columns for name in index.names):
            frame = frame.reset_index([name for name in index.names if name is not None and name not in frame.columns])
        elif index.inferred_type == "string" and index.name is None and "id" not in frame.columns:
            frame = frame.rename_axis("id").reset_index()
        # to_dict would turn NA into None, which means no relation.
        return self.of_columns({name: list(frame[name]) for name in frame.columns})

    def of_series(self, series: Any) -> list[Any]:
        index = series.index
        if index.name is not None or index.inferred_type != "integer":
            return self.by_key(series.items(), numbers_are_ids=index.name in ("id", "document"))
        if list(index) != list(range(len(index))):
            raise Error(
                "the Series was sorted or filtered, and its index has no ids: "
                'give the DataFrame, or frame.set_index("id")[COLUMN]'
            )
        return self.of_list(list(series))

    def of_columns(self, columns: Mapping[Any, Any]) -> list[Any]:
        if len({len(column) for column in columns.values()}) > 1:
            lengths = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
            raise Error(f"the columns differ in length: {lengths}")
        rows = zip(*columns.values(), strict=True)
        return self.of_rows([dict(zip(columns, row, strict=True)) for row in rows])

    def of_list(self, values: list[Any], *, ordered: bool = True) -> list[Any]:
        if any(self.is_keyed(value) for value in values):
            for number, value in enumerate(values, 1):
                if not (isinstance(value, tuple | list) and len(value) == 2):
                    raise Error(f"prediction {number} is not an id and an answer, as others are")
            return self.by_key(values, numbers_are_ids=True)
        if not values or any(self.is_row(value) for value in values):
            return self.of_rows(values)
        if not ordered:
            raise Error("a set has no order, so its predictions need ids: give a dict from ids")
        return self.by_position(values)

    def is_keyed(self, value: Any) -> bool:
        """Find `(id, answer)`, and not the two labels or two concepts of one item."""
        if not isinstance(value, tuple | list) or len(value) != 2 or hasattr(value, "_asdict"):
            return False
        key, answer = value
        if isinstance(key, Pair | Passage) or self.is_id(key):
            return True
        if not isinstance(key, str):
            return False
        has_one_label = self.split.unit == "pair" and not self.split.task.multi_label
        return has_one_label or isinstance(answer, list | tuple | set | Mapping)

    def is_row(self, value: Any) -> bool:
        """Find a record that says itself which item it is about."""
        if isinstance(value, Mapping):
            return not set(value) <= ANSWER_KEYS
        if hasattr(value, "_asdict") or hasattr(value, "__dataclass_fields__"):
            return True
        return isinstance(value, tuple | list) and len(value) > 2 and self.is_id(value[0])

    def is_id(self, value: Any) -> bool:
        is_number = hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0
        return (isinstance(value, str) or is_number) and str(value) in self.ids

    def by_position(self, answers: list[Any]) -> list[Any]:
        if len(answers) != len(self.split):
            raise Error(
                f"there are {len(answers):,} predictions without ids for {len(self.split):,} {self.items}: "
                "give one for each, in the order of load, or a dict from ids"
            )
        self.notices = (f"The predictions had no ids, so they were matched in order to the {self.items}.",)
        return self.by_key(zip(self.split, answers, strict=True))

    def by_key(self, entries: Iterable[tuple[Any, Any]], *, numbers_are_ids: bool = False) -> list[Any]:
        keyed = [
            (key.id if isinstance(key, Pair | Passage) else checked(key, "a key"), value) for key, value in entries
        ]
        # Some corpora number their items, so a row's number could pass for another item's id.
        if keyed and not numbers_are_ids and all(isinstance(key, int) and key < len(self.split) for key, _ in keyed):
            raise Error(f"the keys are numbers that could be those of rows: use the ids of the {self.items}, as text")
        return [record for key, value in keyed for record in self.answer(key, checked(value, f"the answer for {key}"))]

    def answer(self, key: Any, value: Any) -> list[dict[str, Any]]:
        if self.split.unit == "pair" and isinstance(key, list) and len(key) == 2:
            return self.each_label({"e1": key[0], "e2": key[1], "prediction": value})
        if isinstance(key, bool) or not isinstance(key, str | int):
            raise Error(f"{key!r} is not the id of one of the {self.items}")
        key = str(key)
        lists_relations = isinstance(value, list) and all(isinstance(part, dict) and "head" in part for part in value)
        if self.split.unit == "pair" and (key in self.pair_ids or not lists_relations):
            return self.each_label({"id": key, "prediction": value})
        return [{"id": key, **self.lists(key, value)}]

    def lists(self, key: str, value: Any) -> dict[str, Any]:
        """Return a passage's predictions under the keys that the download has for them."""
        kind = self.split.task.kind
        names = {LIST_KEYS[kind]} if kind in LIST_KEYS else {"mentions", "relations"}
        if isinstance(value, dict) and names <= set(value) <= ANSWER_KEYS:
            return {name: value[name] or [] for name in sorted(names)}
        if isinstance(value, list | None) and (len(names) == 1 or not value):
            return {name: value or [] for name in sorted(names)}
        wanted = f"a list of {LIST_KEYS[kind]}" if kind in LIST_KEYS else '{"mentions": [...], "relations": [...]}'
        raise Error(f"the answer for {key} should be {wanted}, not {value!r:.60}")

    def of_rows(self, rows: list[Any]) -> list[Any]:
        if rows and all(isinstance(row, Mapping) for row in rows):
            if not any(name in ID_COLUMNS or self.is_id(value) for row in rows for name, value in row.items()):
                raise Error(f'the rows have no ids of the {self.items}: give them a column "id"')
            rows = self.without_gold(rows)
            self.refuse_gold_beside_numbers(rows)
        records = []
        for number, row in enumerate(rows, 1):
            fields = as_row(row) if isinstance(row, Pair) else row
            if isinstance(fields, Mapping) and str(fields.get("id")) in self.pair_ids:
                answers = {name: value for name, value in fields.items() if name not in PAIR_INPUTS}
                records += self.each_label(checked(answers, f"row {number}"))
            else:
                records.append(self.with_lists(checked(row, f"row {number}")))
        return records

    def with_lists(self, record: Any) -> Any:
        """Unpack a cell that has both the mentions and the relations of a passage."""
        if isinstance(record, dict) and "id" in record and isinstance(record.get("prediction"), dict):
            if self.split.task.kind not in LIST_KEYS:
                return {"id": record["id"], **self.lists(record["id"], record["prediction"])}
        return record

    def without_gold(self, rows: list[Any]) -> list[Any]:
        """Take the gold out of the split's own table once columns are added, lest it be scored in their place."""
        items = {item.id: item for item in self.split}
        for number, row in enumerate(rows, 1):
            item = items.get(str(row.get("id")))
            if item is None or "text" not in row:
                return rows
            loaded = as_row(item)
            answers = {name: row[name] for name in GOLD_COLUMNS if name in row}
            is_gold = checked(answers, f"row {number}") == {name: plain(loaded.get(name)) for name in answers}
            if not is_gold or set(row) <= set(loaded):
                return rows
        self.added = tuple(str(name) for name in rows[-1] if name not in loaded)
        return [{name: value for name, value in row.items() if name not in GOLD_COLUMNS} for row in rows]

    def refuse_gold_beside_numbers(self, rows: list[Any]) -> None:
        """The reader passes over probabilities and class numbers, so it would score a copy of the gold beside them."""
        pairs = {item.id: item for item in self.split if isinstance(item, Pair) and item.label is not None}
        if not all(str(row.get("id")) in pairs for row in rows):
            return
        names = [name for name in rows[0] if name not in PAIR_INPUTS and name not in ("id", "e1", "e2")]
        if any(NAMED_AS_PREDICTION.search(str(name)) for name in names):
            return
        gold = [pairs[str(row["id"])].label for row in rows]
        copies, numbers = [], []
        for name in names:
            column = [checked(row.get(name), f"the column {name!r}") for row in rows]
            is_flags = self.split.task.kind == "detection" and all(value in (0, 1) for value in column)
            if column == gold or (is_flags and column == [label != NO_RELATION for label in gold]):
                copies.append(name)
            elif is_flags or any(isinstance(value, str) for value in column):
                return
            else:
                numbers.append(name)
        if copies and numbers:
            raise Error(
                f"the column {copies[0]!r} repeats the gold, and {numbers[0]!r} holds no labels: "
                'give your labels in a column "prediction"'
            )

    def each_label(self, record: dict[str, Any]) -> list[dict[str, Any]]:
        """Make a record for each label, where a pair may have several."""
        if "prediction" in record:
            record.pop("label", None)  # it is the gold
        if not self.split.task.multi_label:
            return [record]
        several = {name: labels for name, value in record.items() if (labels := labels_in(name, value))}
        count = max(map(len, several.values()), default=1)
        return [record | {name: labels[i % len(labels)] for name, labels in several.items()} for i in range(count)]


def labels_in(field: str, value: Any) -> list[str]:
    if isinstance(value, list) and all(isinstance(label, str) for label in value):
        return value or [NO_RELATION]
    if isinstance(value, str) and field not in ("id", "e1", "e2"):
        return value.split(LABEL_SEPARATOR)
    return []


def ids_in(item: Pair | Passage) -> tuple[str, ...]:
    if isinstance(item, Pair):
        return item.id, item.document, item.sentence, item.e1.id, item.e2.id
    return item.id, item.document


def has_columns(predictions: Mapping[Any, Any]) -> bool:
    names_items = any(name in predictions for name in ID_COLUMNS)
    return names_items and all(
        hasattr(column, "__len__") and not isinstance(column, str | Mapping) for column in predictions.values()
    )


def checked(value: Any, where: str) -> Any:
    try:
        return plain(value)
    except Missing as missing:
        field = f" in {missing.field!r}" if missing.field else ""
        raise Error(
            f"{where} has a missing value (NaN){field}, as a failed join leaves: "
            f'fill it in, with "{NO_RELATION}" or an empty list for no answer, or drop a column that is not needed'
        ) from None
