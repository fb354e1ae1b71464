"""Finds and runs the `ddiboard` program, and turns its refusals into exceptions."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path


class Error(Exception):
    """A refusal, by this package, the scorer or a server.

    `code` is the kind of a server's refusal, such as "unauthenticated", and otherwise None.
    """

    __module__ = "ddiboard"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


# The program reads a variable for each flag. Any other than these would change what a call means.
KEPT_VARIABLES = {"DDIBOARD_SERVER", "DDIBOARD_TOKEN", "DDIBOARD_ALLOW_HTTP", "DDIBOARD_CORPORA", "DDIBOARD_OFFLINE"}

# The program's advice names flags.
ADVICE = {
    "add --accept-terms": "pass accept_terms=True",
    "add --code": "pass code=",
    "add --confirm": "pass confirm=True",
    "add --enrol": "pass enrol=True",
    "name that folder with --corpora": "set DDIBOARD_CORPORA to that folder",
    "pass --allow-http": "log in with allow_http=True",
    "log in with `ddiboard login --server URL --email E`, or pass --server": "call ddiboard.login(URL)",
}


def find_program() -> str:
    """Return DDIBOARD_BINARY, or else the program of this package's wheel. One on the path may be another version."""
    return os.environ.get("DDIBOARD_BINARY") or installed_program()


@cache
def installed_program() -> str:
    name = "ddiboard.exe" if sys.platform == "win32" else "ddiboard"
    try:
        files = metadata.files("ddiboard") or []
    except metadata.PackageNotFoundError:
        files = []
    # `pip install --target` moves the scripts beside the package, and leaves its record of them wrong.
    places = [Path(__file__).parent.parent / "bin" / name]
    places += [Path(file.locate()) for file in files if file.name == name]
    for place in places:
        if place.is_file():
            return str(place.resolve())
    raise Error("the ddiboard program is missing: install the package again, or set DDIBOARD_BINARY to its path")


def flags(**values: object) -> list[str]:
    """Write flags, but for those that are None or False. With its `=`, no value can pass for a flag."""
    given = {name: value for name, value in values.items() if value is not None and value is not False}
    return [f"--{name.replace('_', '-')}={'true' if value is True else value}" for name, value in given.items()]


def run(arguments: Sequence[str], *, stdin: bytes = b"", names: Mapping[str, str] | None = None) -> bytes:
    """Run the program, and return its output. `names` has what messages should call each temporary file."""
    variables = {
        name: value for name, value in os.environ.items() if name in KEPT_VARIABLES or not name.startswith("DDIBOARD_")
    }
    program = find_program()
    try:
        done = subprocess.run([program, *arguments], input=stdin, capture_output=True, env=variables)
    except OSError as error:
        raise Error(f"{program} could not be started: {error}") from error
    said = reword(done.stderr.decode(errors="replace"), names or {})
    if done.returncode == 0:
        # Such as a corpus's licence, or the terms that were accepted.
        sys.stderr.write(said)
        return done.stdout
    before, prefix, message = ("\n" + said).partition("\nddiboard: ")
    if not prefix:
        raise Error(f"the ddiboard program ended with status {done.returncode}\n{said}".strip())
    if before:
        print(before.strip(), file=sys.stderr)
    raise Error(reword(message.strip(), ADVICE), refusal_code(done.stdout))


def reword(text: str, replacements: Mapping[str, str]) -> str:
    for old, new in replacements.items():
        text = text.replace(old, new)
    return text


def refusal_code(output: bytes) -> str | None:
    try:
        return json.loads(output).get("code")
    except ValueError:
        return None
