"""Whatever can be slow tells of its progress, and can be stopped."""

from contextlib import nullcontext

import pytest

from scorekeeper.cli.listeners import ErrorStreamListener
from tests.records.seasons import add_game, finished
from tests.terminal import CTRL_C, Terminal


@pytest.fixture
def on_progress(monkeypatch):
    """A function that has every report of progress go to the one that it is given."""

    def listen(hear):
        def progress(self, label, known_slow):
            return nullcontext(lambda done, total: hear(label, done, total))

        monkeypatch.setattr(ErrorStreamListener, "progress", progress)

    return listen


def stop_at_second_save(label, done, total):
    if (label, done) == ("Saving", 1):
        raise KeyboardInterrupt


def test_one_transcript_tells_how_far_it_has_come(yacht, on_progress):
    shares = []
    on_progress(lambda label, done, total: shares.append(done / total))
    yacht("replay -", stdin=finished(Ann=9))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(11 / 12, abs=0.01)


def test_a_goal_can_be_stopped_before_its_solve_begins(yacht, on_progress):
    yacht("new Ann")
    heard = []

    def stop(label, done, total):
        heard.append(done)
        raise KeyboardInterrupt

    on_progress(stop)
    assert (yacht.attempt("hint --target 200").code, heard) == (130, [0])


def test_a_stopped_edit_says_how_far_it_came(yacht, on_progress):
    for points in (7, 8):
        add_game(yacht, Ann=points)
    on_progress(stop_at_second_save)
    stopped = yacht.attempt("edit 1-2 --event Cabin")
    assert (stopped.code, "up to 1 are edited" in stopped.err) == (130, True)
    assert [game["event"] for game in yacht.json("games")] == ["Cabin", None]


def test_a_stopped_import_names_what_it_saved(yacht, on_progress, tmp_path):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for points, path in enumerate(files, start=7):
        path.write_text(finished(Ann=points))
    on_progress(stop_at_second_save)
    stopped = yacht.attempt("import", *files)
    assert (stopped.code, "and kept: game 1." in stopped.err) == (130, True)
    assert list(yacht.saves()) == ["1.json"]


def test_ctrl_c_stops_any_slow_command_and_keeps_the_table(yacht, tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("players: Ann, Bob\n" + "Ann 44426\nundo\n" * 60_000)
    with Terminal("play", "Ann") as table:
        table.wait_for("Ann>")
        table.enter(f'import "{path.as_posix()}"', "Checking")
        table.type(CTRL_C, "import has stopped")
        table.enter("44441 4s", "Ann scores")
    assert list(yacht.saves()) == ["1.json"]
