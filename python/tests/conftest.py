"""A real server with a task of each kind, for tests of the installed package.

Most tasks are the first few documents of the corpora in DDIBOARD_TEST_FIELD.
"""

import json
import os
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import pytest

from ddiboard._program import find_program
from support import BLIND_TASK, TASKS, Server, Team

PHASES = [
    {"slug": "practice", "split": "dev", "feedback": "errors"},
    {"slug": "test", "split": "test", "feedback": "scores"},
]


def cut_corpora(field: Path, folder: Path) -> None:
    for split, name in {"train": "Train", "dev": "Dev", "test": "Test"}.items():
        abstracts = (field / "biored" / f"{name}.PubTator").read_text(encoding="utf-8").split("\n\n")
        (folder / f"{split}.pubtator").write_text("\n\n".join(abstracts[:12]) + "\n\n", encoding="utf-8")
    for split, name in {"train": "TRAIN_FILE.TXT", "test": "TEST_FILE_FULL.TXT"}.items():
        lines = (field / "semeval2010" / name).read_bytes().splitlines(keepends=True)
        (folder / f"{split}.semeval.txt").write_bytes(b"".join(lines[:1600]))
        (folder / f"{split}.blind.txt").write_bytes(b"".join(lines[1600:3200]))
    for split, name in {"train": "training", "dev": "development", "test": "test_gs"}.items():
        source = field / "chemprot" / f"chemprot_{name}"
        relations = next(source.glob("*_relations*")).read_bytes().splitlines()
        kept = list(dict.fromkeys(line.split(b"\t")[0] for line in relations))[:25]
        (folder / f"chemprot-{split}").mkdir()
        for file in source.glob("*.tsv"):
            lines = [line for line in file.read_bytes().splitlines(keepends=True) if line.split(b"\t")[0] in kept]
            (folder / f"chemprot-{split}" / file.name).write_bytes(b"".join(lines))


@pytest.fixture(scope="session")
def task_files(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("tasks")
    cut_corpora(Path(os.environ["DDIBOARD_TEST_FIELD"]), folder)
    for slug, definition in {**TASKS, "blind": BLIND_TASK}.items():
        (folder / f"{slug}.yaml").write_text(json.dumps({"slug": slug, "title": slug, "phases": PHASES, **definition}))
    return folder


@pytest.fixture(scope="session")
def server(task_files: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    data = tmp_path_factory.mktemp("server")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("DDIBOARD_", "DATABASE_"))}
    variables |= {"DDIBOARD_DATA_DIR": str(data), "DDIBOARD_OFFLINE": "true"}
    for file in sorted(task_files.glob("*.yaml")):
        subprocess.run([find_program(), "task", "apply", "--accept-loss", file], env=variables, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [find_program(), "serve", "--addr", address, "--baselines", "none", "--log-level", "error"]
    with subprocess.Popen(command, env=variables) as process:
        try:
            wait_for(f"http://{address}/readyz", process)
            yield Server(f"http://{address}")
        finally:
            process.terminate()


def wait_for(url: str, process: "subprocess.Popen[bytes]") -> None:
    for _ in range(1200):
        assert process.poll() is None, "the server stopped"
        try:
            urllib.request.urlopen(url).close()
            return
        except OSError:
            time.sleep(0.1)
    pytest.fail("the server never became ready")


@pytest.fixture(autouse=True)
def no_login(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    """Keep the developer's own server and logins out of every test."""
    for name in ("DDIBOARD_SERVER", "DDIBOARD_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "XDG_CONFIG_HOME", "AppData"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("DDIBOARD_OFFLINE", "true")


@pytest.fixture(scope="session")
def usual_team(server: Server) -> Team:
    return server.register("alpha@example.org", "Alpha")


@pytest.fixture
def team(usual_team: Team, server: Server, monkeypatch: pytest.MonkeyPatch) -> Team:
    """A team that is logged in by the two variables."""
    monkeypatch.setenv("DDIBOARD_SERVER", server.url)
    monkeypatch.setenv("DDIBOARD_TOKEN", usual_team.token)
    return usual_team
