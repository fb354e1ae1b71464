"""The tasks that the tests' server has, and what the tests share."""

import json
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ddiboard

ROOT = Path(__file__).parents[2]
PASSWORD = "a long enough test password"

ABSTRACTS = {split: f"{split}.pubtator" for split in ("train", "dev", "test")}
CHEMPROT = {split: f"chemprot-{split}" for split in ("train", "dev", "test")}
CPR = ["CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"]
BIORED = ["Association", "Positive_Correlation", "Negative_Correlation"]

TASKS: dict[str, dict[str, Any]] = {
    "detect": {"kind": "detection", "corpus": "sample"},
    "classify": {"kind": "classification", "corpus": "sample"},
    "names": {"kind": "entities", "corpus": "sample"},
    "both": {"kind": "end-to-end", "corpus": "sample"},
    "semeval": {
        "kind": "classification",
        "corpus": {"train": "train.semeval.txt", "test": "test.semeval.txt"},
        "rank_by": "mean_f1",
    },
    "chemprot": {"kind": "classification", "corpus": CHEMPROT, "labels": CPR, "multi_label": True},
    "chemprot-both": {"kind": "end-to-end", "corpus": CHEMPROT, "labels": CPR},
    "abstract-names": {"kind": "entities", "corpus": ABSTRACTS},
    "concepts": {"kind": "concepts", "corpus": ABSTRACTS},
    "biored": {"kind": "document-relations", "corpus": ABSTRACTS, "labels": BIORED, "give_mentions": True},
}

# A blind phase hides every score on its documents, so this task has its own.
BLIND_TASK: dict[str, Any] = {
    "kind": "classification",
    "corpus": {"train": "train.blind.txt", "test": "test.blind.txt"},
    "terms": "For research only.",
    "phases": [{"slug": "final", "split": "test", "feedback": "none", "runs_total": 2}],
}


@dataclass(frozen=True)
class Team:
    name: str
    email: str
    token: str


@dataclass(frozen=True)
class Server:
    url: str

    def register(self, email: str, team: str) -> Team:
        token = self.post("/auth/register", {"email": email, "name": "Tester", "password": PASSWORD})["token"]
        self.post("/teams", {"name": team}, {"Authorization": f"Bearer {token}"})
        return Team(team, email, token)

    def post(self, path: str, body: dict[str, str], headers: dict[str, str] | None = None) -> Any:
        headers = {"Content-Type": "application/json", **(headers or {})}
        request = urllib.request.Request(f"{self.url}/api/v1{path}", json.dumps(body).encode(), headers)
        with urllib.request.urlopen(request) as answer:
            return json.load(answer)


def gold(split: ddiboard.Split[Any]) -> dict[str, Any]:
    """Return the right answer for each item."""
    if split.unit == "pair":
        return {pair.id: pair.label for pair in split}
    if split.task.kind == "end-to-end":
        return {text.id: {"mentions": text.mentions, "relations": text.relations} for text in split}
    field = {"entities": "mentions", "concepts": "concepts"}.get(split.task.kind, "relations")
    return {text.id: getattr(text, field) for text in split}
