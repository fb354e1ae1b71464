"""Logins, phases, refusals and boards."""

import subprocess
from typing import Any

import pytest

import ddiboard
from support import PASSWORD, Server, Team, gold


def test_secrets_are_on_no_command_line(server: Server, usual_team: Team, monkeypatch: pytest.MonkeyPatch) -> None:
    commands = []
    really_run = subprocess.run

    def record(command: list[str], **options: Any) -> Any:
        commands.append(" ".join(command))
        return really_run(command, **options)

    monkeypatch.setattr(subprocess, "run", record)
    monkeypatch.setattr("getpass.getpass", lambda _: PASSWORD)
    ddiboard.login(server.url, email=usual_team.email)
    ddiboard.login(server.url, token=usual_team.token)
    dev = ddiboard.load("classify", "dev")
    assert ddiboard.submit(gold(dev), dev).team == usual_team.name
    assert len(commands) > 3
    assert not [command for command in commands if usual_team.token in command or PASSWORD in command]


def test_without_a_login(server: Server) -> None:
    with pytest.raises(ddiboard.Error, match=r"no server is chosen: call ddiboard\.login"):
        ddiboard.leaderboard("sample")
    with pytest.raises(ddiboard.Error, match="ddiboard login") as refusal:
        ddiboard.submit({"a": "int"}, "sample", server=server.url)
    assert refusal.value.code == "unauthenticated"


@pytest.mark.usefixtures("team")
def test_a_run_goes_to_a_phase_on_its_split() -> None:
    dev = ddiboard.load("classify", "dev")
    receipt = ddiboard.submit(gold(dev), dev)
    assert receipt.phase == ddiboard.leaderboard(dev).phase == "practice"
    assert ddiboard.submit(list(gold(dev).values()), "classify", phase="practice").id == receipt.id
    with pytest.raises(ddiboard.Error, match="phase test of classify is not on the dev split"):
        ddiboard.submit(gold(dev), dev, phase="test")
    with pytest.raises(ddiboard.Error, match="dev split") as refusal:
        ddiboard.submit(gold(dev), "classify")
    assert refusal.value.code == "invalid"
    with pytest.raises(ddiboard.Error, match="not released the gold"):
        ddiboard.score({"a": "int"}, "classify")


def test_a_blind_phase_with_terms_and_a_quota(team: Team, capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(ddiboard.Error, match="(?s)For research only.*pass accept_terms=True"):
        ddiboard.load("blind", "test")
    test = ddiboard.load("blind", "test", accept_terms=True)
    assert "For research only." in capsys.readouterr().err

    receipt = ddiboard.submit(["Cause-Effect(e1,e2)"] * len(test), test, name="--confirm", pretrained="A model")
    assert (receipt.score, receipt.runs_left, receipt.repeat) == (None, 1, False)
    assert (receipt.name, receipt.json["pretrained"]) == ("--confirm", "A model")
    assert "blind" in receipt.note and receipt.note in repr(receipt)

    with pytest.raises(ddiboard.Error, match="pass confirm=True"):
        ddiboard.submit(["none"] * len(test), test)
    assert ddiboard.submit(["none"] * len(test), test, confirm=True).runs_left == 0
    with pytest.raises(ddiboard.Error) as refusal:
        ddiboard.submit(["Cause-Effect(e2,e1)"] * len(test), test)
    assert refusal.value.code == "no_quota"
    assert ddiboard.submit(["Cause-Effect(e1,e2)"] * len(test), test).repeat

    board = ddiboard.leaderboard("blind")
    assert (board.hidden, len(board), board.participants[team.name]) == (True, 0, 2)
    assert team.name in board._repr_html_()
    assert board.to_pandas().empty


def test_a_board_ranks_and_keeps_names_as_text(server: Server, team: Team, monkeypatch: pytest.MonkeyPatch) -> None:
    test = ddiboard.load("sample", "test", labels=True)
    ddiboard.submit(gold(test[:60]), task="sample", name="Most", confirm=True)
    rival = server.register("rival@example.org", "<b>Zoë</b> & co")
    monkeypatch.setenv("DDIBOARD_TOKEN", rival.token)
    receipt = ddiboard.submit([pair.label for pair in test], task="sample", name='<img src="x">')

    board = ddiboard.leaderboard("sample")
    assert [(entry.rank, entry.team) for entry in board[:2]] == [(1, rival.name), (2, team.name)]
    assert list(board.to_pandas()["f1"][:2]) == [1, board[1].f1]
    assert rival.name in repr(board)
    for page in (board._repr_html_(), receipt._repr_html_()):
        assert "<table>" in page
        assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; co" in page
        assert "<b>" not in page and "<img" not in page
