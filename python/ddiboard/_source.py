"""Where a task's splits come from: the program itself, a file, or a server."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from ._program import Error, flags, run

BUILT_IN = ("ddi2011", "ddi2013", "ddi2013-ner", "sample")
SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Source:
    """One split of a task, as the program's offline commands can be given it."""

    split: str
    # The name of a built-in task, or of a server's.
    name: str | None = None
    file: Path | None = None
    on_server: bool = False
    # None is the program's default: DDIBOARD_SERVER, or that of the last login.
    server: str | None = None
    # The server's zip is kept, so that a split is scored as it was loaded.
    download: bytes | None = None
    download_has_gold: bool = False

    def fetched(self, *, gold: bool, admission: list[str] | None = None) -> "Source":
        """Return this source with its download, if it is a server's and lacks that or its gold."""
        if not self.on_server or (self.download is not None and (self.download_has_gold or not gold)):
            return self
        options = flags(task=self.name, server=self.server, split=self.split, format="jsonl", labels=gold, out="-")
        try:
            download = run(["download", *options, *(admission or [])])
        except Error as error:
            if str(error).startswith("no server is chosen"):
                raise Error(f"{self.name} is not built in ({', '.join(BUILT_IN)}), and {error}") from None
            raise
        return replace(self, download=download, download_has_gold=gold)

    def offline_flags(self, scratch: Path) -> list[str]:
        if self.download is not None:
            file = scratch / "download.zip"
            file.write_bytes(self.download)
            return flags(data=file, split=self.split)
        if self.file is None:
            return flags(task=self.name, split=self.split)
        if self.file.suffix.lower() in (".yaml", ".yml"):
            return flags(task_file=self.file, split=self.split)
        return flags(data=self.file, split=self.split)


def find_source(task: str | os.PathLike[str], split: str, server: str | None) -> Source:
    if split not in SPLITS:
        raise Error(f"the splits are train, dev and test, not {split!r}")
    if not isinstance(task, str | os.PathLike):
        raise Error(f"a task is a name, a file or what load returned, not a {type(task).__name__}")
    if not isinstance(task, str) or task.lower().endswith((".yaml", ".yml", ".zip")):
        if server is not None:
            raise Error(f"{os.fspath(task)} is a file, so it takes no server")
        return Source(split, file=Path(task).absolute())
    return Source(split, name=task, on_server=server is not None or task not in BUILT_IN, server=server)
