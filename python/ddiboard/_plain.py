"""Turns records, and the values of NumPy, pandas and PyTorch, into those that JSON has."""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from datetime import date
from enum import Enum
from typing import Any

from ._program import Error
from ._records import Mention, Pair, Passage, Relation, annotation_fields, as_row


class Missing(Exception):
    """A value is NaN or NA, which is what pandas leaves where a join or a map found nothing."""

    field = ""


def plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise Missing
        return value
    if isinstance(value, Mapping):
        return plain_fields(value)
    if isinstance(value, Pair | Passage):
        return plain_fields(as_row(value))
    if isinstance(value, Mention | Relation):
        return plain_fields(annotation_fields(value))
    if dataclasses.is_dataclass(value):
        return plain_fields({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if hasattr(value, "_asdict"):
        return plain_fields(value._asdict())
    if type(value).__name__ in ("NAType", "NaTType"):
        raise Missing
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, set | frozenset):
        # The same predictions must give the same bytes, or a retry would spend quota.
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return [plain(part) for part in value]
    raise Error(f"a prediction cannot hold a {type(value).__name__}, such as {value!r:.60}")


def plain_fields(fields: Mapping[Any, Any]) -> dict[str, Any]:
    record = {}
    for name, value in fields.items():
        try:
            record[str(name)] = plain(value)
        except Missing as missing:
            missing.field = str(name)
            raise
    return as_mention(record) if "start" in record and "spans" in record else record


def as_mention(record: dict[str, Any]) -> dict[str, Any]:
    """Leave out what a `Mention` has not filled in, and the bounds of one that has several parts."""
    unused = {name for name in ("text", "id", "concepts", "spans") if record.get(name) in ("", [], None)}
    if "spans" not in unused:
        unused |= {"start", "end"}
    return {name: value for name, value in record.items() if name not in unused}
