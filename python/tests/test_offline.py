"""The built-in tasks, with no server: the forms of predictions, and what is refused."""

import json
import pickle
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import pandas
import pytest

import ddiboard
from ddiboard._program import run
from ddiboard._source import BUILT_IN
from support import gold

Pairs = ddiboard.Split[ddiboard.Pair]


@pytest.fixture(scope="module")
def dev() -> Pairs:
    return ddiboard.load("sample", "dev")


def guesses(pairs: Pairs) -> list[str]:
    """Right, but for the five pairs of type advise, which it calls effect."""
    return ["effect" if pair.label == "advise" else str(pair.label) for pair in pairs]


def ids(pairs: Pairs) -> list[str]:
    return [pair.id for pair in pairs]


def frame(pairs: Pairs, column: str = "prediction") -> Any:
    return pairs.to_pandas().assign(**{column: guesses(pairs)}).sample(frac=1, random_state=1)


FORMS: dict[str, Callable[[Pairs], Any]] = {
    "dict": lambda pairs: dict(zip(ids(pairs), guesses(pairs), strict=True)),
    "dict from records": lambda pairs: dict(zip(pairs, guesses(pairs), strict=True)),
    "dict from mentions": lambda pairs: {(p.e1.id, p.e2.id): g for p, g in zip(pairs, guesses(pairs), strict=True)},
    "dict of NumPy's": lambda pairs: dict(zip(numpy.array(ids(pairs)), numpy.array(guesses(pairs)), strict=True)),
    "dict of columns": lambda pairs: {"id": ids(pairs), "label": numpy.array(guesses(pairs))},
    "zip": lambda pairs: zip(ids(pairs), guesses(pairs), strict=True),
    "list": guesses,
    "list with None": lambda pairs: [None if label == "none" else label for label in guesses(pairs)],
    "array": lambda pairs: numpy.array(guesses(pairs)),
    "a pipeline's list": lambda pairs: [{"label": label, "score": numpy.float32(0.5)} for label in guesses(pairs)],
    "rows": lambda pairs: frame(pairs)[["id", "prediction"]].to_dict("records"),
    "named tuples": lambda pairs: frame(pairs)[["id", "prediction"]].itertuples(index=False),
    "DataFrame beside the gold": frame,
    "DataFrame with y_pred": lambda pairs: frame(pairs, "y_pred"),
    "DataFrame with any name": lambda pairs: frame(pairs, "bert").assign(made=pandas.Timestamp("2020-01-01")),
    "array with ids": lambda pairs: frame(pairs)[["id", "prediction"]].to_numpy(),
    "DataFrame in place of the gold": lambda pairs: frame(pairs, "label"),
    "DataFrame of categories": lambda pairs: frame(pairs).astype({"prediction": "category"}),
    "DataFrame by index": lambda pairs: frame(pairs).set_index("id"),
    "DataFrame by a bare index": lambda pairs: pandas.DataFrame({"label": guesses(pairs)}, index=ids(pairs)),
    "Series by id": lambda pairs: frame(pairs).set_index("id")["prediction"],
    "Series in order": lambda pairs: pandas.Series(guesses(pairs)),
    "Dataset": lambda pairs: pairs.to_dataset().add_column("prediction", guesses(pairs)).shuffle(seed=1),
    "Arrow": lambda pairs: pairs.to_dataset().add_column("prediction", guesses(pairs)).data,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_has_the_same_score(form: str, dev: Pairs) -> None:
    score = ddiboard.score(FORMS[form](dev), dev)
    assert (score.tp, score.fp, score.fn, score.f1) == (13, 5, 5, 26 / 36)
    assert score.by_type["advise"].fn == 5


REFUSED: dict[str, tuple[Callable[[Pairs], Any], str]] = {
    "too few": (lambda pairs: guesses(pairs)[1:], "31 predictions without ids for 32 pairs of the dev split"),
    "a shuffled Series": (lambda pairs: frame(pairs)["prediction"], "sorted or filtered"),
    "row numbers": (lambda pairs: dict(enumerate(guesses(pairs))), "could be those of rows"),
    "a DataFrame without ids": (lambda pairs: frame(pairs)[["prediction"]], r"\bids?\b"),
    "a set": (lambda pairs: set(guesses(pairs)), "a set has no order"),
    "another split": (lambda _: gold(ddiboard.load("sample", "train")), "the train split of sample"),
    "an unknown label": (lambda pairs: {pairs[0].id: "efect"}, '^predictions: (?s:.*)"efect"'),
    "class numbers": (lambda pairs: numpy.arange(len(pairs)) % 5, "class number"),
    "logits": (lambda pairs: numpy.full((len(pairs), 5), 0.2), "0.2"),
    "two answers": (lambda pairs: [(pairs[0].id, "effect"), (pairs[0].id, "int")], "keep one answer"),
    "NaN": (lambda pairs: {pairs[0].id: numpy.nan}, "missing value"),
    "a failed join": (
        lambda pairs: pairs.to_pandas().merge(frame(pairs)[["id", "prediction"]][1:], how="left"),
        r"row \d+ has a missing value \(NaN\) in 'prediction'",
    ),
    "NA": (lambda pairs: frame(pairs).astype({"prediction": "string"}).replace("int", pandas.NA), "missing value"),
    "two columns of answers": (lambda pairs: frame(pairs, "bert").assign(svm="int"), "could both be the prediction"),
    "class numbers beside the gold": (
        lambda pairs: pairs.to_pandas().assign(bert=numpy.arange(32) % 5),
        "columns: bert",
    ),
    "probabilities beside the gold": (lambda pairs: pairs.to_pandas().assign(bert=0.4), "columns: bert"),
    "class numbers beside the gold, with no text": (
        lambda pairs: pairs.to_pandas()[["id", "label"]].assign(bert=numpy.arange(32) % 5),
        "'label' repeats the gold, and 'bert' holds no labels",
    ),
    "flags beside a copy of the gold": (
        lambda pairs: pairs.to_pandas().assign(y=lambda rows: rows["label"], bert=True),
        "'y' repeats the gold",
    ),
    "ids that left their rows": (lambda pairs: frame(pairs).assign(id=ids(pairs)), "is not that of"),
    "uneven columns": (lambda pairs: {"id": ids(pairs), "label": ["int"]}, "differ in length"),
    "nothing": (lambda _: [], "no predictions"),
    "None": (lambda _: None, "not a NoneType"),
    "an object": (lambda pairs: {pairs[0].id: object()}, "cannot hold"),
    "no such file": (lambda _: "--help", "no such file"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_doubtful_predictions_are_refused(case: str, dev: Pairs) -> None:
    make, message = REFUSED[case]
    with pytest.raises(ddiboard.Error, match=message):
        ddiboard.score(make(dev), dev)


def test_matching_by_order_is_said_and_follows_the_slice(dev: Pairs) -> None:
    score = ddiboard.score(guesses(dev[::-1]), dev[::-1])
    assert score.tp == 13
    assert "matched in order to the pairs of the dev split of sample" in repr(score)
    assert not ddiboard.score(gold(dev), dev).notices
    with pytest.raises(ddiboard.Error, match="leave out split"):
        ddiboard.score(gold(dev), dev, "test")


@pytest.mark.parametrize("column", ["label", "y"])
def test_the_gold_as_flags_is_not_scored_in_place_of_probabilities(column: str, task_files: Path) -> None:
    pairs = ddiboard.load(task_files / "detect.yaml", "dev")
    table = pairs.to_pandas().assign(**{column: [pair.label != "none" for pair in pairs]}, bert=0.3)
    with pytest.raises(ddiboard.Error, match=f"'{column}' repeats the gold"):
        ddiboard.score(table, pairs)
    assert ddiboard.score(table.assign(prediction=table[column]), pairs).f1 == 1


def test_a_part_does_not_stand_for_its_split(dev: Pairs) -> None:
    part = dev[:20][:10]
    message = "10 of the 32 pairs of the dev split"
    with pytest.raises(ddiboard.Error, match=message):
        ddiboard.score(gold(part), part)
    with pytest.raises(ddiboard.Error, match=message):
        ddiboard.compare(gold(part), gold(part), part)
    with pytest.raises(ddiboard.Error, match=message):
        ddiboard.submit(gold(part), part)


def test_a_split_has_no_columns(dev: Any) -> None:
    with pytest.raises(TypeError, match="to_pandas"):
        dev["label"]


def test_a_missing_corpus_names_the_variable(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("DDIBOARD_CORPORA", str(tmp_path))
    with pytest.raises(ddiboard.Error, match="set DDIBOARD_CORPORA to that folder"):
        ddiboard.load("ddi2013")


def test_the_score_is_the_commands(tmp_path: Path) -> None:
    file = tmp_path / "run.txt"
    run(["corpus", "export", "--task", "sample", "--example-run", "--out", str(file)])
    score = ddiboard.score(file, task="sample")
    assert score.json == json.loads(run(["score", "--task", "sample", "--json", str(file)]))
    assert (score.split, score.measure, score.tp, score.fp, score.fn) == ("test", "classification", 29, 8, 9)
    assert score.interval[0] < score.f1 < score.interval[1]


def test_a_task_by_name_scores_no_gold_column_either(dev: Pairs) -> None:
    assert ddiboard.score(frame(dev, "bert"), "sample", "dev").tp == 13


def test_a_misspelt_task() -> None:
    with pytest.raises(ddiboard.Error, match=r"ddi213 is not built in \(ddi2011, .*no server is chosen"):
        ddiboard.load("ddi213")


def test_compare(dev: Pairs) -> None:
    result = ddiboard.compare(gold(dev), gold(dev[:10]), dev)
    assert result.a.f1 == 1
    assert result.difference == pytest.approx(1 - result.b.f1)
    assert (result.fixes, result.breaks) == (result.b.fn, 0)
    assert result.notices[0].startswith("B: No line for 22 of the 32 pairs")
    same = ddiboard.compare(guesses(dev), frame(dev), "sample", "dev")
    assert (same.p_value, same.significant) == (1, False)
    assert "cannot be told apart" in same._repr_html_()


def test_the_official_tasks() -> None:
    pairs = ddiboard.load("ddi2013", "test", labels=True)
    assert (len(pairs), ddiboard.score(gold(pairs), task="ddi2013").tp) == (5716, 979)

    sentences = ddiboard.load("ddi2013-ner", "test", labels=True)
    assert any(mention.spans for sentence in sentences for mention in sentence.mentions)
    for predictions in (gold(sentences), sentences.to_dataset()):
        score = ddiboard.score(predictions, sentences)
        assert (score.tp, score.f1) == (686, 1)

    pairs = ddiboard.load("ddi2011", "dev")
    flags = numpy.array([pair.label != "none" for pair in pairs])
    for predictions in (flags, flags.astype(int), pairs.to_pandas().assign(prediction=flags.astype(float))):
        assert ddiboard.score(predictions, pairs).f1 == 1


def test_the_built_in_names_are_the_programs() -> None:
    listed = re.findall(r"built-in task: (.*)", run(["score", "--help"]).decode())[0]
    assert tuple(re.split(", | or ", listed)) == BUILT_IN


def test_a_download_is_a_task(tmp_path: Path, dev: Pairs) -> None:
    file = tmp_path / "träin set.zip"
    run(["corpus", "export", "--task", "sample", "--out", str(file)])
    loaded = pickle.loads(pickle.dumps(ddiboard.load(str(file), "dev")))
    assert list(loaded) == list(dev)
    assert ddiboard.score(guesses(dev), loaded) == ddiboard.score(guesses(dev), dev)


def test_variables_for_the_command_change_nothing(dev: Pairs, monkeypatch: pytest.MonkeyPatch) -> None:
    for name, value in {"LABELS": "true", "LABEL": "int", "LAYOUT": "xml", "DATA": "other.zip"}.items():
        monkeypatch.setenv(f"DDIBOARD_{name}", value)
    assert {pair.label for pair in ddiboard.load("sample", "test")} == {None}
    assert ddiboard.score(gold(dev), dev).f1 == 1


def test_it_needs_no_other_package() -> None:
    script = (
        "import sys; before = set(sys.modules); import ddiboard; dev = ddiboard.load('sample', 'dev');"
        "ddiboard.score(dev, dev)._repr_html_();"
        "print({name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{'ddiboard'}"
    assert subprocess.check_output([sys.executable, "-m", "ddiboard", "version"]).startswith(b"ddiboard ")
