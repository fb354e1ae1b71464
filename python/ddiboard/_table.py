"""Shows results as tables: in HTML for a notebook, and in text elsewhere."""

import html
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    notes: Sequence[str] = ()

    def is_numeric(self, column: int) -> bool:
        return not any(isinstance(row[column], str) for row in self.rows)

    def as_text(self) -> str:
        grid = [[words(cell) for cell in row] for row in (self.columns, *self.rows)] if self.rows else []
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        pads = [str.rjust if self.is_numeric(i) else str.ljust for i in range(len(widths))]
        lines = ["  ".join(pads[i](cell, widths[i]) for i, cell in enumerate(row)).rstrip() for row in grid]
        return "\n".join([words(self.title), *lines, *map(words, self.notes)])

    def as_html(self) -> str:
        sides = ["right" if self.is_numeric(i) else "left" for i in range(len(self.columns))]

        def line(tag: str, row: Sequence[Cell]) -> str:
            cells = (f'<{tag} style="text-align:{sides[i]}">{escaped(cell)}</{tag}>' for i, cell in enumerate(row))
            return f"<tr>{''.join(cells)}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        table = f"<table><thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>" if body else ""
        notes = "".join(f"<p>{escaped(note)}</p>" for note in self.notes)
        return f"<p><strong>{escaped(self.title)}</strong></p>{table}{notes}"


def words(cell: Cell) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, float):
        return f"{cell:.4f}"
    # A control character in a team's name could steer a terminal.
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in str(cell))


def escaped(cell: Cell) -> str:
    return html.escape(words(cell))


class Shown:
    """A value that shows as its tables."""

    def _tables(self) -> list[Table]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(table.as_text() for table in self._tables())

    def _repr_html_(self) -> str:
        # The classes keep a notebook from reading the text between two dollar signs as TeX.
        tables = "".join(table.as_html() for table in self._tables())
        return f'<div class="tex2jax_ignore mathjax_ignore">{tables}</div>'
