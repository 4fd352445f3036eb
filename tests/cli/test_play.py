import re

import pytest

from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import finish, unframed
from tests.terminal import CTRL_C, CTRL_D, CTRL_T, CTRL_U, PAGE_DOWN, UP, OnPipes, Terminal

FIRST_NAMES = ["Alexa", "Bart", "Chris", "Dorothea", "Eve", "Ferdinand", "Gwen", "Hieronymus"]
LONG_NAMES = [f"{first} Featherstonehaugh of Ely" for first in FIRST_NAMES]


@pytest.fixture
def table():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.wait_for("Ann>")
        yield terminal


def test_a_whole_game_with_calls_a_refusal_an_undo_a_timeout_and_a_tie_break(table, yacht):
    table.enter("Ann call sixes", "Ann calls Sixes")
    assert table.row("Sixes") == ["CALLED", "·"]
    table.enter("66123 fours", "Ann called Sixes, so these dice go in Sixes.")
    assert table.lines[-1] == "Ann> 66123 fours"
    table.enter("\x7f" * 5 + "6s", "Ann scores 24 in Sixes")
    table.enter("11111 ones", "Bob scores 5")
    table.enter("undo", "Undone: Bob scores 5")
    assert table.row("Ones") == ["·", "·"]
    table.enter("66661 6s", "Round 2 of 12")
    assert table.row("Sixes") == ["24*", "24"]

    table.enter("Bob 55555", "Bob throws")
    assert (table.row("Yacht"), table.lines[-1]) == (["·", "(50)"], "Bob>")
    table.enter("timer 0.3", "call time: Bob 50 in Yacht; no dice yet for Ann")
    assert b"\a" in table.received
    table.enter("", "Time is up! Bob 50 in Yacht. No dice yet for Ann")
    table.enter("44444", "Ann scores 50 in Yacht")

    rest = [box for box in BOXES if box not in ("sixes", "yacht")]
    table.enter("\r".join(full_rounds("Ann Bob", rest)), "Ann (tie-break)>")
    table.enter("tiebreak Ann 4 Bob 4", "one die again")
    table.enter("Bob 6\r2", "Bob wins with 100 points, on the tie-break")
    table.enter("rematch", "Round 1 of 12 · Game 2")
    assert table.lines[-1] == "Bob>"
    assert table.finish("quit\r") == 0
    scrollback = re.sub(r"\x1b\[[\d;]*m", "", table.received.decode().rpartition("\x1b[?1049l")[2])
    words = " ".join(unframed(scrollback).split())
    assert "Bob wins with 100 points, on the tie-break. Finished · Game 1" in words
    assert "1 Bob 100 2 Ann 100 Tie-break roll: Bob 4, Ann 4; then Bob 6, Ann 2." in words
    assert [game["winners"] for game in yacht.json("games")] == [["Bob"], []]


def test_an_emoji_that_arrives_in_two_halves_is_joined(yacht):
    yacht("new Cy")
    with Terminal("play", "--shuffle", spawn=OnPipes) as terminal:
        terminal.wait_for("Who is playing?")
        terminal.enter("Ann🎲, Bob", "Which rules?")
        terminal.enter("", "Round 1")
        terminal.enter("join 𠮷田", "joins")
        assert terminal.finish(CTRL_C) == 0
    assert set(yacht.json("games")[-1]["players"]) == {"Ann🎲", "Bob", "𠮷田"}


def test_a_turn_takes_9_keys_or_21_with_every_throw(table):
    final_dice, every_throw = "44441 4s\r", "44426\r44425\r44441 4s\r"
    assert (len(final_dice), len(every_throw)) == (9, 21)
    table.type(final_dice + every_throw, "Round 2 of 12")
    assert table.row("Fours") == ["16", "16"]


def test_a_newcomer_is_asked_who_is_playing_and_which_rules(yacht):
    with Terminal("play") as terminal:
        terminal.wait_for("Who is playing?")
        terminal.enter("Ann, ann", "already in this game")
        terminal.enter("Ann, Mary Lou", "Which rules?")
        terminal.enter("clasic", "Did you mean classic?")
        terminal.enter("2", "Ann>")
    assert [(g["rules"], g["players"]) for g in yacht.json("games")] == [
        ("classic", ["Ann", "Mary Lou"])
    ]


def test_eight_long_names_fit_and_survive_resizing():
    with Terminal("play", *LONG_NAMES, "--set", "upper_bonus=35") as terminal:
        terminal.wait_for("…>")
        terminal.enter(
            "\r".join(f"{name[:3]} 66666" for name in LONG_NAMES) + "\rtimeup", "Round 2"
        )
        assert terminal.row("Yacht") == terminal.row("Total") == ["50"] * 8
        assert terminal.text.count("50 in") == 8
        terminal.type("Hie 444", "> Hie 444")
        before = terminal.lines
        assert before[0].strip().startswith("Yacht!")  # with no row to spare, it is in the title's
        assert "Round 2 of 12" in terminal.text
        terminal.resize(40, 24)
        terminal.wait_for("Page 1 of")
        terminal.type(PAGE_DOWN, "Page 2 of")
        terminal.resize(80, 24)
        terminal.wait_for(lambda: terminal.lines == before)


def test_tab_completes_players_and_their_open_boxes_and_up_recalls(table):
    table.enter("Bob 44441 fours\rAnn 12345 ss", "Round 2")
    table.type("b\t44441 fo\t", "> Bob 44441 four_of_a_kind")
    table.type(CTRL_U + "Ann 44441 fo\t", "fours, four_of_a_kind")
    assert table.lines[-1] == "Ann> Ann 44441 four"
    table.type(CTRL_U + UP, "> Ann 12345 ss")


def test_a_half_typed_line_outlives_the_timer_and_never_lands_on_the_next_turn(table, yacht):
    table.enter("Ann 44426\rBob 12345 ss\rtimer 600", "left")
    table.type("44441 fo", "> 44441 fo")
    yacht("timeup")
    table.wait_for("Round 2 of 12")
    assert table.lines[-1] == "Ann> 44441 fo"
    table.enter("urs", "moved on while you typed")
    assert list(yacht.player("Ann")["boxes"]) == ["choice"]
    table.enter("", "Ann scores 16 in Fours")


def test_the_countdown_runs_while_typing_and_can_be_paused_and_cancelled(table):
    table.type("timer 600\r444", lambda: re.search(r"9:\d\d left", table.text))
    table.type(CTRL_T, "paused")
    assert table.lines[-1] == "Ann> 444"
    table.type(CTRL_T, "running again")
    table.enter(CTRL_U + "cancel", "cancelled")
    assert not re.search(r"\d left", table.text)


def test_other_commands_work_at_the_prompt(table, tmp_path):
    table.enter("hint Bob", "Bob is about to throw")
    table.enter("help", "final dice and their box")
    table.enter("", "Little Straight · ·")
    table.enter("odds 44425 --throws 9", "Try help odds")
    table.enter(CTRL_U + "delete 1", "--yes removes it")
    table.enter(f'{CTRL_U}export -o "{tmp_path}/O\'Brien night.txt"', "Wrote game 1")
    assert "players: Ann, Bob" in (tmp_path / "O'Brien night.txt").read_text("utf-8")
    table.enter("new Mary Lou, O'Brien --rules classic", "Mary Lou>")
    table.enter("resume 1", "Ann>")


def test_a_report_keeps_its_colour_at_the_prompt_and_follows_the_window(table):
    table.enter("44426\rhint", "Gives up")
    row = next(y for y, line in enumerate(table.lines) if "best" in line)
    best = table.screen.buffer[row][table.lines[row].index("best")]
    assert (best.fg, best.bold) == ("00875f", True)
    table.enter("rules", "those four dice")
    table.resize(64, 24)
    table.wait_for(lambda: any(line.endswith("╮") and len(line) == 64 for line in table.lines))


def test_notes_are_shown_with_their_reply_at_the_prompt(table, yacht):
    (yacht.home / "games/7.json").write_text("")
    table.enter("games", "Skipped: Game 7 is damaged")
    assert "in round 1" in table.text


def test_pasted_lines_are_entered_and_wait_behind_a_refused_one(table):
    table.type("\x1b[200~44441 4s\nBob 123 1s\nBob 12311 1s\n\x1b[201~", "(1): Bob 12311 1s")
    assert (table.row("Total"), table.lines[-1]) == (["16", "0"], "Bob> Bob 123 1s")


def test_pasted_lines_stop_at_a_refused_command(table):
    table.type("\x1b[200~resume 9\n44441 4s\n\x1b[201~", "not entered: 1")
    assert (table.row("Total"), table.lines[-1]) == (["0", "0"], "Ann> resume 9")


@pytest.mark.parametrize("ending", [CTRL_C, CTRL_D, "closed"])
def test_however_the_prompt_ends_nothing_is_lost(table, ending):
    table.enter("44441 4s", "Ann scores 16")
    if ending == "closed":
        table.child.close(force=True)  # a hang-up or, on Windows, a kill
    else:
        assert table.finish(ending) == 0
    with Terminal("play") as again:
        again.wait_for("Bob>")
        assert again.row("Fours") == ["16", "·"]


def test_two_prompts_a_watcher_and_commands_share_one_game(table, yacht):
    with Terminal("play") as second, Terminal("card", "--watch") as watcher:
        second.wait_for("Ann>")
        watcher.wait_for("Round 1")
        table.enter("44441 4s", "Bob>")
        second.wait_for("Bob>")
        second.enter("call 6s", "Bob calls Sixes")
        table.wait_for("Bob calls Sixes")
        yacht("score 66123")
        for screen in (table, second, watcher):
            screen.wait_for("Bob scores 24")
            assert screen.row("Total") == ["16", "24"]
        yacht("new Cy")
        table.enter("12345 ss", "Ann scores 30")
        assert watcher.finish(CTRL_C) == 0


def test_a_dumb_terminal_gets_plain_lines():
    with Terminal("play", "Ann", env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("4444 4s", "five dice")
        terminal.enter("44441 4s", "Ann scores 16")
        assert terminal.finish(CTRL_D) == 0
        assert b"\x1b" not in terminal.received


def test_a_dumb_terminal_is_told_what_is_entered_elsewhere(yacht):
    with Terminal("play", "Ann", "Bob", env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("Ann>")
        yacht("score Ann 44441 4s")
        terminal.wait_for("Ann scores 16")
        terminal.wait_for("Bob>")
        assert terminal.finish(CTRL_D) == 0


def test_the_live_card_is_readable_on_an_ascii_terminal():
    with Terminal("play", "Zoë", env={"PYTHONIOENCODING": "ascii"}) as terminal:
        terminal.wait_for("Zoe>")
        assert terminal.row("Ones") == ["."]
        assert set(terminal.lines[2][:42]) == {"-", "+"}
        assert terminal.received.isascii()
        assert "?" not in terminal.text


@pytest.mark.parametrize("command", ["play", "card"])
@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color_is_obeyed(yacht, command, env, coloured):
    yacht("new Ann")
    with Terminal(command, env=env) as terminal:
        terminal.finish("quit\r")
        assert bool(re.search(rb"\x1b\[(\d+;)*[39][0-8](;\d+)*m", terminal.received)) == coloured


def test_a_first_slow_solve_shows_a_progress_bar(yacht):
    yacht("new Ann --rules yacht-dice")
    with Terminal("hint") as terminal:
        assert terminal.finish() == 0
        assert re.search(rb"Solving .*\d%", terminal.received)


def test_a_newcomer_can_choose_another_card_and_sees_progress_on_its_first_hint():
    with Terminal("play") as terminal:
        terminal.wait_for("Who is playing?")
        terminal.enter("Ann", "5 yatzy")
        terminal.enter("4", "Round 1 of 13")
        terminal.enter("hint", "254.59")
        assert b"Solving" in terminal.received
        assert "Solving" not in terminal.words
        terminal.enter("66666 yahtzee", "Yahtzee! Five alike for Ann.")
        terminal.enter("44444 chance", "must go in Fours")
        terminal.enter("44444 fours", "(bonus of 100)")
        assert terminal.row("Yahtzee bonus") == ["+100"]


def test_piped_lines_are_entered_and_each_refusal_is_reported(yacht):
    lines = "Ann 44441 4s\n\n# a note\nBob 7 1s\nstandings\nAnn 12345\nBob 12345 ss\nquit\nundo\n"
    result = yacht.attempt("play Ann Bob", stdin=lines)
    assert result.code == 1
    assert re.findall(r"Line (\d)", result.err) == ["4", "6"]
    assert yacht.json()["round"] == 2


def test_a_piped_comment_of_any_length_is_skipped(yacht):
    assert yacht("play Ann", stdin=f"# {'x' * 1200}\n44441 4s\n").err == ""
    assert yacht.player("Ann")["total"] == 16


def test_piped_lines_may_end_in_carriage_returns_alone(yacht):
    result = yacht.attempt("play Ann Bob", stdin="# a note\r44441 4s\r\r1234 ss\rb 12345 ss\r")
    assert re.findall(r"Line (\d)", result.err) == ["4"]
    assert yacht.json()["round"] == 2


def test_a_command_at_the_prompt_may_be_typed_as_in_a_shell(yacht, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    yacht("play Ann", stdin="66666\nyacht\n12345\nyacht undo\nYacht export -o ~/night.txt\n")
    assert (tmp_path / "night.txt").read_text("utf-8").endswith("Ann yacht   # 50 points\n")


def test_a_piped_watcher_prints_each_card_until_the_game_ends(yacht):
    yacht("new Ann")
    watcher = yacht.start("card --watch")
    assert watcher.stdout.readline().startswith(b"Round 1")
    yacht.enter(*full_rounds("Ann"))
    assert "Ann finishes with 32 points" in finish(watcher).out
