"""Scores, compares and submits predictions, and reads a leaderboard."""

import getpass
import json
import os
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._predictions import write_run
from ._program import Error, flags, reword, run
from ._results import (
    Comparison,
    Leaderboard,
    Receipt,
    Score,
    read_comparison,
    read_leaderboard,
    read_receipt,
    read_score,
)
from ._source import BUILT_IN, Source, find_source
from ._split import Split, read_split

# A dict from ids, a list, a DataFrame or a Dataset, or the path of a run file.
Predictions = Iterable[Any] | os.PathLike[str]
TaskOrSplit = str | os.PathLike[str] | Split[Any]


@dataclass
class RunFiles:
    """Makes the files that the program is given for some predictions on one split."""

    folder: Path
    # What messages call each file, by its path.
    names: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def add(self, predictions: Predictions, split: Split[Any] | None, name: str) -> str:
        if isinstance(predictions, str | os.PathLike):
            return os.path.abspath(predictions)
        assert split is not None
        written = write_run(predictions, split)
        path = self.folder / f"{name}.jsonl"
        path.write_bytes(written.content)
        self.names[str(path)] = f"{name} (added columns: {', '.join(written.added)})" if written.added else name
        self.notices += [notice for notice in written.notices if notice not in self.notices]
        return str(path)


def is_file(predictions: Predictions) -> bool:
    return isinstance(predictions, str | os.PathLike)


def run_with_gold(
    command: str, runs: dict[str, Predictions], task: TaskOrSplit, split: str | None, server: str | None
) -> tuple[dict[str, Any], RunFiles]:
    items = None
    if isinstance(task, Split):
        if split not in (None, task.name) or server not in (None, task._source.server):
            raise Error(f"this is the {task.name} split of {task.task.name}, as loaded: leave out split and server")
        task._require_whole()
        items, source = task, task._source
    else:
        source = find_source(task, split or "test", server)
    source = source.fetched(gold=True)
    if items is None and not all(map(is_file, runs.values())):
        items = read_split(source, gold=True)
    with tempfile.TemporaryDirectory() as scratch:
        files = RunFiles(Path(scratch))
        paths = [files.add(predictions, items, name) for name, predictions in runs.items()]
        output = run([command, "--json", *source.offline_flags(files.folder), *paths], names=files.names)
    return json.loads(output), files


def score(predictions: Predictions, task: TaskOrSplit, split: str | None = None, *, server: str | None = None) -> Score:
    """Score predictions on this machine, which spends no quota. The split's gold must be public.

    predictions: a dict from ids to answers, a DataFrame or a list of rows with ids, a list with an answer for each
        item in the order of `load`, or the path of a run file.
    task: what `load` returned, or what it takes. With the latter, `split` is by default "test".
    """
    result, files = run_with_gold("score", {"predictions": predictions}, task, split, server)
    return read_score(result, files.notices)


def compare(
    a: Predictions, b: Predictions, task: TaskOrSplit, split: str | None = None, *, server: str | None = None
) -> Comparison:
    """Test whether two runs really differ in the measure that ranks. The arguments are as for `score`."""
    result, files = run_with_gold("compare", {"A": a, "B": b}, task, split, server)
    return read_comparison(result, files.notices + [reword(notice, files.names) for notice in result["notices"]])


def submit(
    predictions: Predictions,
    task: str | Split[Any],
    *,
    name: str | None = None,
    description: str | None = None,
    outside_data: str | None = None,
    pretrained: str | None = None,
    phase: str | None = None,
    server: str | None = None,
    confirm: bool = False,
    accept_terms: bool = False,
    enrol: bool = False,
    code: str | None = None,
) -> Receipt:
    """Send predictions to a server as your team's run. A refusal costs no quota, and nor does sending them again.

    task: what `load` returned, or the task's name.
    outside_data, pretrained: what the system uses beyond the task's training data.
    phase: by default the test-split phase that opened last or, for a loaded dev split, the open phase on dev.
    server: by default that of the loaded split, or else of the last login.
    confirm: have the run scored even if it looks broken.
    """
    admission = flags(accept_terms=accept_terms, enrol=enrol, code=code)
    slug, server = on_server(task, server)
    items = None
    if isinstance(task, Split):
        task._require_whole()
        items, phase = task, phase_for(task, phase, server)
    elif not is_file(predictions):
        source = Source(split_of_phase(slug, phase, server), name=slug, on_server=True, server=server)
        items = read_split(source.fetched(gold=False, admission=admission))
    details = flags(name=name, description=description, outside_data=outside_data, pretrained=pretrained)
    options = flags(task=slug, server=server, phase=phase, confirm=confirm)
    with tempfile.TemporaryDirectory() as scratch:
        files = RunFiles(Path(scratch))
        path = files.add(predictions, items, "predictions")
        if items is not None and files.notices and server is None and task in BUILT_IN:
            require_built_in_order(items)
        output = run(["submit", "--json", *options, *details, *admission, path], names=files.names)
    return read_receipt(json.loads(output), files.notices)


def on_server(task: str | Split[Any], server: str | None) -> tuple[str, str | None]:
    if isinstance(task, Split):
        return task.task.name, server or task._source.server
    if not isinstance(task, str):
        raise Error(f"a server's task is a name or what load returned, not a {type(task).__name__}")
    return task, server


def list_phases(task: str, server: str | None, phase: str | None) -> list[dict[str, Any]]:
    return json.loads(run(["runs", "--json", *flags(task=task, server=server, phase=phase)]))["phases"]


def split_of_phase(task: str, phase: str | None, server: str | None) -> str:
    splits = [listed["split"] for listed in list_phases(task, server, phase)]
    return "test" if "test" in splits else splits[0]


def phase_for(split: Split[Any], phase: str | None, server: str | None) -> str | None:
    """Return a phase on this split, or None for the server's default. Two splits may share ids."""
    task = split.task.name
    phases = [listed for listed in list_phases(task, server, phase) if listed["split"] == split.name]
    if not phases:
        subject = f"phase {phase} of {task} is not" if phase else f"no phase of {task} is"
        raise Error(f"{subject} on the {split.name} split")
    if phase or split.name == "test":
        return phase
    phases = [listed for listed in phases if listed["state"] in ("open", "late")] or phases
    if len(phases) > 1:
        slugs = ", ".join(listed["slug"] for listed in phases)
        raise Error(f"{task} has several phases on the {split.name} split, so pass one as phase: {slugs}")
    return phases[0]["slug"]


def require_built_in_order(items: Split[Any]) -> None:
    """With no server, `load` gave the built-in task of this name, and the server's may differ from that."""
    built_in = read_split(Source(items.name, name=items.task.name))
    if [item.id for item in built_in] != [item.id for item in items]:
        raise Error(f"the server's {items.task.name} differs from the built-in one: give the predictions their ids")


def leaderboard(
    task: str | Split[Any], *, phase: str | None = None, server: str | None = None, all_runs: bool = False
) -> Leaderboard:
    """Read a phase's whole leaderboard: the runs that count, or `all_runs`. `phase` and `server` are as in `submit`."""
    slug, server = on_server(task, server)
    if isinstance(task, Split) and task.name == "dev":
        phase = phase_for(task, phase, server)
    output = run(["leaderboard", "--json", *flags(task=slug, server=server, phase=phase, all_runs=all_runs)])
    return read_leaderboard(slug, json.loads(output))


def login(server: str, *, email: str | None = None, token: str | None = None, allow_http: bool = False) -> None:
    """Log in, and save that for later calls and for the command.

    It asks for an API token from your account's page unless given one, or with `email` for your password.
    allow_http: send them to another machine unencrypted.
    """
    if email is not None and token is not None:
        raise Error("log in with an email address or with a token, not with both")
    prompt = f"API token, from {server.rstrip('/')}/account: " if email is None else f"Password at {server}: "
    secret = getpass.getpass(prompt) if token is None else token
    # Others can read a command line, so the secret goes to standard input.
    options = flags(server=server, email=email, with_token=email is None, allow_http=allow_http)
    sys.stdout.write(run(["login", *options], stdin=secret.encode() + b"\n").decode())
