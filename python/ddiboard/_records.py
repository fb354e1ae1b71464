"""The items of a split, and the annotations that a system predicts."""

from dataclasses import dataclass
from typing import Any

NO_RELATION = "none"
LABEL_SEPARATOR = "|"


@dataclass(frozen=True, slots=True)
class Mention:
    """A name in a text: `text[start:end]` of its pair or passage.

    `spans` has the parts of a discontinuous one, and is otherwise empty.
    A prediction needs an `id` only if a relation names it.
    """

    start: int
    end: int
    type: str
    text: str = ""
    id: str = ""
    concepts: tuple[str, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """A label on the ids of two mentions or, where the task relates concepts, of two concepts."""

    head: str
    tail: str
    label: str
    novel: bool | None = None


@dataclass(frozen=True, slots=True)
class Pair:
    """Two mentions of a sentence, whose `text` this is.

    `label` is None in a blind split, and "none" for no relation. In a directed task it ends in
    "(e1,e2)" or "(e2,e1)". Several labels are joined by "|", and `labels` has them apart.
    """

    id: str
    document: str
    source: str
    sentence: str
    text: str
    e1: Mention
    e2: Mention
    label: str | None

    @property
    def labels(self) -> tuple[str, ...] | None:
        """The pair's labels, of which one that is not related has none."""
        if self.label is None:
            return None
        return () if self.label == NO_RELATION else tuple(self.label.split(LABEL_SEPARATOR))


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or a whole document. What the task lacks, or a blind split hides, is None."""

    id: str
    document: str
    source: str
    text: str
    mentions: tuple[Mention, ...] | None
    relations: tuple[Relation, ...] | None
    concepts: tuple[str, ...] | None


def read_mention(line: dict[str, Any]) -> Mention:
    spans = tuple((span["start"], span["end"]) for span in line["spans"])
    return Mention(
        start=min(start for start, _ in spans),
        end=max(end for _, end in spans),
        type=line["type"],
        text=line["text"],
        id=line.get("id", ""),
        concepts=tuple(line.get("concepts", ())),
        spans=spans if len(spans) > 1 else (),
    )


def read_relation(line: dict[str, Any]) -> Relation:
    head = line.get("head") or line["head_concept"]
    tail = line.get("tail") or line["tail_concept"]
    return Relation(head, tail, line["label"], line.get("novel"))


def read_pair(line: dict[str, Any]) -> Pair:
    return Pair(
        id=line["id"],
        document=line["document"],
        source=line.get("source", ""),
        sentence=line["sentence"],
        text=line["text"],
        e1=read_mention(line["e1"]),
        e2=read_mention(line["e2"]),
        label=LABEL_SEPARATOR.join(line["labels"] or [NO_RELATION]) if "labels" in line else None,
    )


def read_passage(line: dict[str, Any]) -> Passage:
    return Passage(
        id=line.get("id", line["document"]),
        document=line["document"],
        source=line.get("source", ""),
        text=line["text"],
        mentions=tuple(map(read_mention, line["mentions"])) if "mentions" in line else None,
        relations=tuple(map(read_relation, line["relations"])) if "relations" in line else None,
        concepts=tuple(line["concepts"]) if "concepts" in line else None,
    )


# A pair's row has these fields of each mention, as e1_start and so on.
MENTION_COLUMNS = ("text", "type", "start", "end")


def as_row(item: Pair | Passage) -> dict[str, Any]:
    """Return an item as a row of a table, in plain values. A field that is None has no column."""
    if isinstance(item, Passage):
        return annotation_fields(item)
    row: dict[str, Any] = {name: getattr(item, name) for name in ("id", "document", "source", "sentence", "text")}
    for side, mention in (("e1", item.e1), ("e2", item.e2)):
        row[side] = mention.id
        row.update({f"{side}_{name}": getattr(mention, name) for name in MENTION_COLUMNS})
    if item.label is not None:
        row["label"] = item.label
    return row


def annotation_fields(value: Any) -> Any:
    if isinstance(value, tuple):
        return [annotation_fields(part) for part in value]
    if isinstance(value, Passage | Mention | Relation):
        fields = {name: getattr(value, name) for name in value.__slots__}
        return {name: annotation_fields(field) for name, field in fields.items() if field is not None}
    return value
