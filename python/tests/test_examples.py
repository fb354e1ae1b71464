"""Runs the Python that users are shown: on each task's page, and in the manual."""

import html
import re
import urllib.request
from typing import Any

import pytest

import ddiboard
from support import ROOT, TASKS, Server, Team


@pytest.fixture(scope="module")
def reader(server: Server) -> Team:
    return server.register("reader@example.org", "Readers")


@pytest.fixture(autouse=True)
def types_the_token(reader: Team, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("getpass.getpass", lambda _: reader.token)


def lines_on_page(server: Server, task: str) -> str:
    with urllib.request.urlopen(f"{server.url}/tasks/{task}") as page:
        (lines,) = re.findall(r'(?s)<pre class="python">(.*?)</pre>', page.read().decode())
    return html.unescape(lines)


@pytest.mark.parametrize("task", TASKS)
def test_the_lines_on_a_tasks_page(task: str, server: Server, reader: Team) -> None:
    names: dict[str, Any] = {}
    exec(lines_on_page(server, task), names)

    (entry,) = [entry for entry in ddiboard.leaderboard(task, phase="practice") if entry.team == reader.name]
    assert entry.run_name == "First try"
    assert entry.score == ddiboard.score(names["predictions"], names["items"])
    assert entry.score.tp + entry.score.fp > 0


def test_the_lines_where_there_is_only_a_test_phase(server: Server, reader: Team) -> None:
    lines = lines_on_page(server, "blind")
    ddiboard.login(server.url)
    ddiboard.load("blind", accept_terms=True)
    exec(lines, {})
    assert reader.name in ddiboard.leaderboard("blind").participants


def test_the_manual(server: Server, capsys: pytest.CaptureFixture[str]) -> None:
    page = (ROOT / "docs" / "teams" / "python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", page)
    assert len(blocks) > 3
    names: dict[str, Any] = {}
    for lines, output in blocks:
        exec(lines.replace("https://ddi.example.org", server.url), names)
        printed = capsys.readouterr().out
        if output:
            assert printed == output
