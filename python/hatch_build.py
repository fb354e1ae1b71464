"""Puts the program into the wheel, as the script `ddiboard`, and gives both the same version.

With no variable set, it builds the program with Go for this machine. A release sets these:

    DDIBOARD_WHEEL_PLATFORM  GOOS/GOARCH, such as linux/arm64
    DDIBOARD_WHEEL_VERSION   as Go writes it, such as v1.2.3; by default it comes from git
    DDIBOARD_WHEEL_BINARY    a program that is built already, which needs both of the others
"""

import os
import platform
import re
import shutil
import subprocess
import sysconfig
import tempfile
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

# The program is static, so it runs with any C library. macOS 12 is the oldest that Go links for.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}

GO_VERSION = re.compile(
    r"v(?P<release>\d+\.\d+\.\d+)"
    r"(?:-(?P<stage>alpha|beta|rc)\.?(?P<number>\d+))?"
    r"(?:(?:-|[-.]0\.)(?P<time>\d{14})-(?P<commit>[0-9a-f]+))?"
    r"(?:\+(?P<dirty>dirty))?"
)


def python_version(go_version: str) -> str:
    """Write a version of Go's as PEP 440 has it, so that both sort alike."""
    parts = GO_VERSION.fullmatch(go_version)
    if not parts:
        raise ValueError(f"{go_version!r} is no version such as v1.2.3, v1.2.3-rc.1 or one of Go's pseudo-versions")
    version = parts["release"]
    if parts["stage"]:
        version += {"alpha": "a", "beta": "b", "rc": "rc"}[parts["stage"]] + parts["number"]
    if parts["time"]:
        version += (".post0" if parts["stage"] else "") + ".dev" + parts["time"]
    local = ".".join(part for part in (parts["commit"], parts["dirty"]) if part)
    return f"{version}+{local}" if local else version


def version_in_git(root: str) -> str:
    """Return the version that Go would give this checkout, or "" outside git."""
    if not Path(root, ".git").exists() or not shutil.which("git"):
        return ""

    def git(*args: str) -> str:
        return subprocess.run(["git", *args], cwd=root, capture_output=True, text=True).stdout.strip()

    head = git("log", "-1", "--no-show-signature", "--format=%ct %H")
    if not head:
        return ""
    seconds, commit = head.split()
    stamp = f"{datetime.fromtimestamp(int(seconds), timezone.utc):%Y%m%d%H%M%S}-{commit[:12]}"
    dirty = "+dirty" if git("--no-optional-locks", "status", "--porcelain") else ""
    tag = git("describe", "--tags", "--abbrev=0", "--match", "v[0-9]*")
    if not GO_VERSION.fullmatch(tag):
        return f"v0.0.0-{stamp}{dirty}"
    if git("rev-list", "-1", tag) == commit:
        return tag + dirty
    if "-" in tag:
        return f"{tag}.0.{stamp}{dirty}"
    series, _, patch = tag.rpartition(".")
    return f"{series}.{int(patch) + 1}-0.{stamp}{dirty}"


def go_version(root: str) -> str:
    return os.environ.get("DDIBOARD_WHEEL_VERSION") or version_in_git(root)


def this_platform() -> str:
    """Return this Python's platform as Go names it, or "" if no release is made for it."""
    machine = platform.machine().lower()
    name = platform.system().lower() + "/" + {"x86_64": "amd64", "aarch64": "arm64"}.get(machine, machine)
    return name if name in PLATFORM_TAGS else ""


def build_program(root: str, target: str, version: str, out: Path) -> None:
    go = shutil.which("go")
    if not go:
        raise RuntimeError("Building ddiboard needs Go, from https://go.dev/dl/. A release's wheel needs none.")
    variables = {**os.environ, "CGO_ENABLED": "0"}
    if target:
        variables["GOOS"], variables["GOARCH"] = target.split("/")
    link = f"-s -w -X github.com/ddiboard/ddiboard/cli.releaseVersion={version}"
    command = [go, "build", "-trimpath", "-buildvcs=false", "-ldflags", link, "-o", str(out), "."]
    subprocess.run(command, cwd=root, env=variables, check=True)


class VersionHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        version = go_version(self.root)
        metadata["version"] = python_version(version) if version else "0.0.0.dev0"


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters differ by version of hatchling
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        prebuilt = os.environ.get("DDIBOARD_WHEEL_BINARY")
        target = os.environ.get("DDIBOARD_WHEEL_PLATFORM")
        if prebuilt and not (target and os.environ.get("DDIBOARD_WHEEL_VERSION")):
            raise ValueError("DDIBOARD_WHEEL_BINARY needs DDIBOARD_WHEEL_PLATFORM and DDIBOARD_WHEEL_VERSION")
        if target and target not in PLATFORM_TAGS:
            raise ValueError(f"DDIBOARD_WHEEL_PLATFORM is {target!r}: choose from {', '.join(PLATFORM_TAGS)}")
        target = target or this_platform()

        # Several wheels may be built at once, so nothing is written into the checkout.
        self.scratch = tempfile.TemporaryDirectory()
        program = Path(self.scratch.name, "ddiboard.exe" if target.startswith("windows/") else "ddiboard")
        if prebuilt:
            shutil.copyfile(prebuilt, program)
        else:
            build_program(self.root, target, go_version(self.root) or "v" + self.metadata.version, program)
        program.chmod(0o755)

        tag = PLATFORM_TAGS[target] if target else re.sub(r"[-.]", "_", sysconfig.get_platform())
        build_data["tag"] = "py3-none-" + tag
        build_data["pure_python"] = False
        build_data["shared_scripts"][str(program)] = program.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
