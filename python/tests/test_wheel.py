"""The build hook: versions, platforms, and what a wheel holds."""

import os
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.version import Version

from support import ROOT

HOOK = runpy.run_path(str(ROOT / "python" / "hatch_build.py"))


def test_versions_keep_their_order() -> None:
    versions = {
        "v0.0.0-20270101060000-abcdef123456": "0.0.0.dev20270101060000+abcdef123456",
        "v1.2.3-rc.1": "1.2.3rc1",
        "v1.2.3-rc.1.0.20270101060000-abcdef123456": "1.2.3rc1.post0.dev20270101060000+abcdef123456",
        "v1.2.3": "1.2.3",
        "v1.2.3+dirty": "1.2.3+dirty",
        "v1.2.4-0.20270101060000-abcdef123456+dirty": "1.2.4.dev20270101060000+abcdef123456.dirty",
    }
    assert {go: HOOK["python_version"](go) for go in versions} == versions
    assert sorted(versions.values(), key=Version) == list(versions.values())
    with pytest.raises(ValueError, match="no version"):
        HOOK["python_version"]("latest")


def test_the_version_comes_from_git(tmp_path: Path) -> None:
    def git(*args: str) -> str:
        command = ["git", "-c", "user.name=Tester", "-c", "user.email=tester@example.org", *args]
        variables = {**os.environ, "GIT_COMMITTER_DATE": "2027-01-01T08:00:00+02:00"}
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True).strip()

    def commit() -> str:
        git("commit", "--allow-empty", "-m", "A change")
        return "20270101060000-" + git("rev-parse", "HEAD")[:12]

    def version() -> str:
        return HOOK["version_in_git"](str(tmp_path))

    assert version() == ""
    git("init")
    stamp = commit()
    assert version() == f"v0.0.0-{stamp}"
    git("tag", "v1.2.3")
    assert version() == "v1.2.3"
    stamp = commit()
    assert version() == f"v1.2.4-0.{stamp}"
    (tmp_path / "new").touch()
    assert version() == f"v1.2.4-0.{stamp}+dirty"


def build(folder: Path, **variables: str) -> "subprocess.CompletedProcess[str]":
    (folder / "program").write_bytes(b"a program")
    variables = {"binary": str(folder / "program"), **variables}
    environment = os.environ | {f"DDIBOARD_WHEEL_{name.upper()}": value for name, value in variables.items()}
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("platform", "tag", "program"),
    [("windows/arm64", "win_arm64", "ddiboard.exe"), ("darwin/amd64", "macosx_12_0_x86_64", "ddiboard")],
)
def test_a_wheel_for_another_platform(platform: str, tag: str, program: str, tmp_path: Path) -> None:
    built = build(tmp_path, platform=platform, version="v1.2.3")
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(tmp_path / f"ddiboard-1.2.3-py3-none-{tag}.whl") as wheel:
        script = wheel.getinfo(f"ddiboard-1.2.3.data/scripts/{program}")
        assert wheel.read(script) == b"a program"
        assert script.external_attr >> 16 & 0o111 == 0o111
        assert "ddiboard/py.typed" in wheel.namelist()
        assert b"Requires-Dist" not in wheel.read("ddiboard-1.2.3.dist-info/METADATA")
        for name in ("LICENSE", "internal/notices/NOTICES.txt"):
            assert wheel.read(f"ddiboard-1.2.3.dist-info/licenses/{name}") == (ROOT / name).read_bytes()


def test_a_built_program_needs_its_platform(tmp_path: Path) -> None:
    assert "needs DDIBOARD_WHEEL_PLATFORM" in build(tmp_path, version="v1.2.3").stderr
    assert "choose from linux/amd64" in build(tmp_path, version="v1.2.3", platform="linux-x86").stderr
    assert not list(tmp_path.glob("*.whl"))
