"""What `yacht play` asks or says rather than guess, in real pseudo-terminals."""

import subprocess

import pytest

from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, finish
from tests.terminal import Terminal

terminals = pytest.mark.parametrize("env", [{}, {"TERM": "dumb"}], ids=["full screen", "dumb"])


def seated(yacht):
    return sorted(each["name"] for each in yacht.json()["players"] if not each["left"])


def test_the_names_are_shown_back_and_can_be_typed_again(yacht):
    with Terminal("play") as terminal:
        terminal.wait_for("Who is playing?")
        terminal.enter("Mary Lou", '2 players: "Mary" and "Lou". If that is wrong, type back.')
        terminal.enter("back\rMum, Dad, Lily and Sam", '4 players: "Mum", "Dad", "Lily" and "Sam".')
        terminal.enter("", "Mum>")
    assert [game["players"] for game in yacht.json("games")] == [["Mum", "Dad", "Lily", "Sam"]]


@terminals
@pytest.mark.parametrize(
    ("answer", "reply", "name"), [("y", "Bob is back", "Bob"), ("no", "bo joins", "bo")]
)
def test_the_prompt_asks_whether_a_leaver_is_coming_back(yacht, env, answer, reply, name):
    with Terminal("play", "Ann", "Bob", env=env) as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("leave bo\rjoin bo", "Is Bob coming back? If not")
        terminal.enter("44441 4s", "Answer the question first")
        assert seated(yacht) == ["Ann"]
        terminal.enter(answer, reply)
    assert seated(yacht) == ["Ann", name]


def test_each_leaver_who_may_be_meant_is_asked_about_and_a_whole_name_needs_no_question(yacht):
    with Terminal("play", "Ann", "Bob", "Bonnie") as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("leave Bob\rleave Bonnie\rjoin bo", "Is Bob coming back? Type y or n.")
        terminal.enter("n", "Is Bonnie coming back?")
        terminal.enter("join bob", "Bob is back")
        assert "y or n" not in terminal.text


@pytest.mark.parametrize("typed", ["bo", "Bobby", "Bbo"])
def test_elsewhere_a_note_says_how_to_bring_him_back(yacht, typed):
    yacht("play Ann Bob", stdin="leave bo")
    for result in (yacht("join", typed), yacht("play", stdin=f"undo\njoin {typed}")):
        assert "undo this, and use the whole name: join Bob." in result.err
    assert yacht("play", stdin="undo\njoin Bob\njoin Cy").err == ""


@terminals
def test_a_rematch_in_mid_game_is_asked_about(yacht, env):
    with Terminal("play", "Ann", "Bob", env=env) as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("rematch", "Game 1 is not finished")
        terminal.enter("\rn", "game 1 goes on")
        assert list(yacht.saves()) == ["1.json"]
        terminal.enter("rematch\ry", "Game 2: Bob and Ann")


def test_at_the_bell_enter_asks_before_it_discards_undone_entries(yacht):
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob", BOXES[:10])))
    before = yacht.json()
    with Terminal("play", "--timer", "--seconds", "0.1") as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("undo 20\r", "hands off the dice")
        terminal.enter("", "discard the 20 steps")
        terminal.enter("\r\rredo 20", "Round 11")
        assert yacht.json() == before
        terminal.enter("undo 2\rtimer 0.1", "hands off the dice")
        terminal.enter("", "discard the 2 steps")
        terminal.enter("y", "No dice yet for Ann and Bob")


def test_a_tie_break_die_typed_for_ann_is_not_recorded_for_bob(yacht):
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob")))
    with Terminal("play") as terminal:
        terminal.wait_for("Ann (tie-break)>")
        terminal.type("5", "> 5")
        yacht("tiebreak Ann 2")
        terminal.enter("", "moved on while you typed")
    assert yacht.player("Bob")["tiebreak"] == []


@pytest.fixture
def two_tables(yacht):
    yacht("import -", stdin="date: 2020-01-01\nplayers: Old")
    yacht("new Ann Bob")
    yacht("play Solo", stdin="\n".join(full_rounds("Solo")))
    yacht("new Cy Di")


@pytest.mark.parametrize(
    ("answer", "then"), [("2", "Ann>"), ("", "Cy>"), ("new", "Who is playing")]
)
def test_with_several_unfinished_games_from_today_it_asks_which(yacht, two_tables, answer, then):
    with Terminal("play") as terminal:
        terminal.wait_for("Which is yours? 2 Ann, Bob, in round 1 4 Cy, Di, in round 1 Type")
        terminal.enter("3", "Type 2, 4 or new.")
        terminal.enter(answer, then)
    assert yacht.json()["game"] == 4


def test_it_does_not_ask_when_told_which_or_when_only_one_is_unfinished(yacht, two_tables):
    with Terminal("play", "--game", "2") as terminal:
        terminal.wait_for("Ann>")
    yacht.enter("44441 4s")
    yacht("delete 2 --yes")
    with Terminal("play") as terminal:
        terminal.wait_for("Di>")


def test_at_another_tables_finished_game_it_points_to_the_unfinished_one(yacht):
    yacht("new Ann Bob")
    yacht("play Solo", stdin="\n".join(full_rounds("Solo")))
    with Terminal("play") as terminal:
        terminal.wait_for("Game 1 (Ann and Bob) is unfinished; resume 1 goes back to it.")


@terminals
@pytest.mark.parametrize("command", ["play", "card --watch", "timer 600"])
def test_whatever_has_a_game_open_says_that_it_is_gone_and_stops(yacht, env, command):
    yacht("new Ann")
    with Terminal(*command.split(), env=env) as terminal:
        terminal.wait_for("Round 1")
        yacht("delete 1 --yes")
        assert terminal.finish() == 1
        assert b"Game 1 is gone" in terminal.received
        assert b"is saved" not in terminal.received
    assert yacht.saves() == {}


def test_so_does_a_script_that_is_waiting_for_input(yacht):
    script = yacht.start("play Ann", stdin=subprocess.PIPE)
    script.stdin.write(b"44441 4s\n")
    script.stdin.flush()
    script.stdout.readline()
    (yacht.home / "games/1.json").unlink()
    assert script.wait(60) == 1
    assert "Game 1 is gone" in finish(script).err


@terminals
def test_deleting_the_open_game_at_its_prompt_ends_the_sitting(env):
    with Terminal("play", "Ann", env=env) as terminal:
        terminal.wait_for("Ann>")
        assert terminal.finish("delete 1 --yes\r") == 0
        assert b"Deleted game 1" in terminal.received
        assert b"is saved" not in terminal.received


def test_a_game_that_was_damaged_while_open_is_not_called_saved(yacht):
    with Terminal("play", "Ann") as terminal:
        terminal.wait_for("Ann>")
        (yacht.home / "games/1.json").write_text("{")
        terminal.wait_for("is damaged")
        assert terminal.finish("quit\r") == 1
        assert b"is saved" not in terminal.received


def test_starting_another_game_at_the_prompt_leaves_nothing_to_a_slip(yacht):
    yacht("import", EXAMPLES / "yahtzee-game.txt", "--date", "2025-12-31")
    with Terminal("play") as terminal:
        terminal.wait_for("Game 1 is of 2025-12-31")
        terminal.enter("new game", "Who is playing?")
        terminal.enter("Ann Bob", "It keeps the rules of game 1.")
        terminal.enter("play again", "Start a rematch now?")
        terminal.enter("add Eva", "Answer the question first")
        terminal.enter("n", "game 2 goes on")
        assert terminal.finish("delete 2 --yes\r") == 0
        assert "That closes the table" in terminal.words
    assert [game["game"] for game in yacht.json("games")] == [1]
    assert ">" not in yacht("games").out
