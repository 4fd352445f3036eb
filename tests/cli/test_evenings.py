"""Several games at the live prompt."""

import os

import pytest

from tests.records.seasons import add_game, finished
from tests.terminal import Terminal

EIGHT = dict(
    zip(["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], range(20, 12, -1), strict=True)
)


def leave_for_a_day(yacht):
    for path in (yacht.home / "current", *yacht.home.glob("games/*")):
        os.utime(path, (0, path.stat().st_mtime - 24 * 3600))


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_the_second_finish_shows_the_evening(yacht, term):
    add_game(yacht, **EIGHT)
    yacht("import -", stdin=finished(**EIGHT).rpartition("\n")[0])
    with Terminal("play", env={"TERM": term}) as table:
        table.wait_for("Hal>")
        assert "evening" not in table.words
        table.enter("yacht 50", "The evening after 2 games: Hal 1 win, 76; Ann 1 win, 40; Bob 38")
        table.wait_for("Gus 28.")
        assert "Hal wins with 63 points" in table.words
        table.enter("fix Hal yacht 0", "Ann 2 wins, 40")
        table.enter("tally", "Ann comes first")
        assert table.finish("quit\r") == 0


def test_the_television_shows_the_evening_too(yacht):
    add_game(yacht, Ann=20, Bob=10)
    add_game(yacht, Ann=20, Bob=10)
    with Terminal("card", "--watch") as television:
        television.wait_for("The evening after 2 games: Ann 2 wins, 40; Bob 20.")


def test_another_day_the_last_table_is_offered(yacht):
    add_game(yacht, Zoë=20, Bob=10)
    leave_for_a_day(yacht)
    with Terminal("play") as table:
        table.wait_for("Just Enter seats the last table: Zoë and Bob.")
        assert "yacht resume 1" in table.words
        table.enter("", "Which rules?")
        table.enter("2", "Zoë>")
    assert yacht.json("games")[1]["players"] == ["Zoë", "Bob"]


def test_an_unfinished_game_is_gone_back_to_however_old(yacht):
    yacht("new Ann Bob")
    leave_for_a_day(yacht)
    with Terminal("play") as table:
        table.wait_for("Ann>")


def test_tab_completes_known_names_and_a_near_one_is_noted_on_the_screen(yacht):
    add_game(yacht, Katherine=20, Zoë=10, Bartholomew=5)
    with Terminal("play", "--event", "Cabin") as table:
        table.wait_for("Who is playing?")
        table.enter("ka\tZoe", '2 players: "Katherine" and "Zoe"')
        table.enter("", "Katherine>")
        assert "Zoe is a new name, and is like Zoë" in table.words
        table.enter("join ba\t", "Bartholomew joins")
    assert yacht.json("games")[1]["event"] == "Cabin"
