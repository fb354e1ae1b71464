"""Every kind of task, from a server: the gold goes round through each form of predictions."""

from pathlib import Path

import pandas
import pytest

import ddiboard
from support import TASKS, Server, gold

pytestmark = pytest.mark.usefixtures("team")


@pytest.mark.parametrize("task", TASKS)
def test_the_gold_is_perfect_in_every_form(task: str) -> None:
    dev = ddiboard.load(task, "dev", unit="document" if task == "chemprot" else None)
    answers = gold(dev)
    forms = {
        "dict": answers,
        "list": list(answers.values()),
        "tuples": list(answers.items())[::-1],
        "records": list(dev)[::-1],
        "DataFrame": dev.to_pandas().sample(frac=1, random_state=1),
        "Dataset": dev.to_dataset().shuffle(seed=1),
        "DataFrame of arrays": dev.to_dataset().to_pandas(),
    }
    for name, predictions in forms.items():
        score = ddiboard.score(predictions, dev)
        assert (score.f1, score.fp, score.fn) == (1, 0, 0), name
        assert score.tp > 0
        assert {result.f1 for result in score.measures.values()} == {1}, name


@pytest.mark.parametrize("task", TASKS)
def test_a_server_scores_as_the_task_file_does(task: str, task_files: Path) -> None:
    file = task_files / f"{task}.yaml"
    blind = ddiboard.load(task, "test")
    labelled = ddiboard.load(file, "test", labels=True)
    assert [item.id for item in blind] == [item.id for item in labelled]
    half = gold(labelled[::2])

    here = ddiboard.score(half, file)
    receipt = ddiboard.submit(half, blind, name="Half")

    assert 0 < here.f1 < 1
    assert here.fp == 0
    assert receipt.score == here
    assert [entry.f1 for entry in ddiboard.leaderboard(task, all_runs=True) if entry.run_id == receipt.id] == [here.f1]


@pytest.mark.parametrize("task", TASKS)
def test_a_blind_split_has_no_answers(task: str) -> None:
    test = ddiboard.load(task, "test")
    columns = set(test.to_pandas().columns)
    assert not columns & {"label", "relations", "concepts"}
    assert ("mentions" in columns) == (task == "biored")


@pytest.mark.parametrize("task", ["chemprot", "semeval"])
def test_offsets_count_characters_of_the_pairs_text(task: str) -> None:
    pairs = ddiboard.load(task, "train")
    whole = [(pair.text, m) for pair in pairs for m in (pair.e1, pair.e2) if m.end <= len(pair.text)]
    assert len(whole) > 300
    assert all(text[m.start : m.end] == m.text for text, m in whole)


def test_a_pair_may_have_several_directed_labels() -> None:
    dev = ddiboard.load("chemprot", "dev")
    related = [pair for pair in dev if pair.labels]
    assert {label[-7:] for pair in related for label in pair.labels} == {"(e1,e2)", "(e2,e1)"}
    count = sum(len(pair.labels) for pair in related)
    for predictions in (gold(dev), {pair.id: pair.labels for pair in dev}, dev.to_pandas()):
        score = ddiboard.score(predictions, dev)
        assert (score.tp, score.fp) == (count, 0)

    pair = next(pair for pair in related if len(pair.labels) == 1)
    wrong = next(name for name in dev.task.types if not pair.label.startswith(name + "(")) + pair.label[-7:]
    for both in ([pair.label, wrong], f"{pair.label}|{wrong}"):
        score = ddiboard.score({pair.id: both}, dev)
        assert (score.tp, score.fp) == (1, 1)


@pytest.mark.parametrize("task", ["abstract-names", "chemprot-both"])
def test_whole_texts_come_by_sentence_too(task: str) -> None:
    documents = ddiboard.load(task, "dev")
    sentences = ddiboard.load(task, "dev", unit="sentence")
    assert len(sentences) > 3 * len(documents)
    assert ddiboard.score(gold(sentences), sentences).f1 == 1
    assert ddiboard.score(sentences.to_pandas(), sentences).f1 == 1
    assert ddiboard.score(gold(sentences), task, "dev").f1 == 1


def test_mentions_may_be_dicts_or_tuples_or_a_table() -> None:
    dev = ddiboard.load("abstract-names", "dev")
    of_pipeline = {
        text.id: [{"entity_group": m.type, "score": 0.9, "start": m.start, "end": m.end} for m in text.mentions]
        for text in dev
    }
    tuples = {text.id: [(m.start, m.end, m.type) for m in text.mentions] for text in dev}
    rows = [(text.id, m.start, m.end, m.type) for text in dev for m in text.mentions]
    table = pandas.DataFrame(rows, columns=["document", "start", "end", "type"])
    for predictions in (of_pipeline, tuples, table):
        assert ddiboard.score(predictions, dev).f1 == 1


@pytest.mark.parametrize("task", ["names", "abstract-names", "concepts", "biored"])
def test_a_column_of_predictions_comes_before_the_gold(task: str) -> None:
    dev = ddiboard.load(task, "dev")
    fewer = {key: answers[1:] for key, answers in gold(dev).items()}
    frame = dev.to_pandas().assign(prediction=list(fewer.values()))
    assert ddiboard.score(frame, dev).f1 == ddiboard.score(fewer, dev).f1 < 1


@pytest.mark.parametrize("task", ["both", "chemprot-both"])
def test_a_column_of_mentions_with_relations(task: str) -> None:
    dev = ddiboard.load(task, "dev")
    fewer = {text.id: {"mentions": text.mentions, "relations": text.relations[1:]} for text in dev}
    frame = dev.to_pandas().assign(prediction=list(fewer.values()))
    assert 0 < ddiboard.score(frame, dev).f1 == ddiboard.score(fewer, dev).f1 < 1


def test_a_table_of_passages_needs_its_ids() -> None:
    dev = ddiboard.load("names", "dev")
    frame = pandas.DataFrame({"mentions": [[(m.start, m.end, m.type) for m in text.mentions] for text in dev]})
    with pytest.raises(ddiboard.Error, match="the rows have no ids"):
        ddiboard.score(frame.sample(frac=1, random_state=1), dev)


def test_row_numbers_never_pass_for_numeric_ids() -> None:
    train = ddiboard.load("semeval", "train")
    frame = train.to_pandas()
    by_row = {row: label for row, label in frame["label"].items() if str(row) in set(frame["id"])}
    with pytest.raises(ddiboard.Error, match="could be those of rows"):
        ddiboard.score(by_row, train)
    by_id = frame.astype({"id": int}).set_index("id")["label"]
    assert ddiboard.score(by_id, train).f1 == 1


def test_a_built_in_task_has_the_same_items_on_a_server(server: Server) -> None:
    assert list(ddiboard.load("sample", "test", server=server.url)) == list(ddiboard.load("sample", "test"))
