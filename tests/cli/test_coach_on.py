"""Coaching that stays on, at the prompt and on the second screen."""

import pytest

from tests.terminal import CTRL_C, CTRL_D, Terminal


def test_the_coach_is_off_until_asked_and_follows_each_entry(close):
    with Terminal("play") as table:
        table.wait_for("Ann>")
        assert "To win" not in table.words and "Hint" not in table.words
        table.enter("chances on", "Ann 23%")
        table.enter("hint on", "call Full House")
        table.enter("44425", "keep 4 4 4 5")
        table.enter("hint on --win", "keep 2, aiming for Twos")
        table.enter("Ann 12346 fh", "Bob 100%")
        table.enter("chances off", lambda: "To win" not in table.words)
        table.enter("hint off", lambda: "Hint for" not in table.words)
        assert table.finish(CTRL_D) == 0


def test_entries_and_leaving_do_not_wait_for_the_coach(yacht):
    """Playing to win from an empty card takes many seconds, and starts again at each entry."""
    with Terminal("play", "Ann", "Bob") as table:
        table.wait_for("Ann>")
        table.enter("hint on --win", "Hint: …")
        table.enter("44441 4s", "Bob>")
        table.type("123", "Bob> 123")
        assert "Hint: …" in table.words
        assert yacht.player("Ann")["total"] == 16
        table.enter("45 ss", "Ann>")
        assert table.finish(CTRL_D) == 0


def test_ctrl_c_stops_a_long_hint_and_keeps_the_table_and_what_was_typed_meanwhile(yacht):
    with Terminal("play", "Ann", "Bob") as table:
        table.wait_for("Ann>")
        table.enter("hint --win", "Solving")
        table.type(f"4444{CTRL_C}", "The coach has stopped")
        table.enter("1 4s", "Bob>")
        assert yacht.player("Ann")["total"] == 16
        assert table.finish(CTRL_C) == 0


def test_a_plain_terminal_prints_the_coach_after_each_entry(close):
    with Terminal("play", env={"TERM": "dumb"}, rows=60) as table:
        table.wait_for("Ann>")
        table.enter("chances on", "Ann 23%")
        table.enter("Ann 12346 fh", "Bob 100%")


def test_piped_lines_are_each_followed_by_the_coach(close):
    lines = ["chances on", "Ann call twos", "Ann 13346 twos", "chances off", "Bob 11123 1s"]
    printed = close("play", stdin="\n".join(lines)).out.splitlines()
    assert [line.split()[3] for line in printed if line.startswith("To win")] == ["23%", "3%", "0%"]


def test_an_estimate_that_stays_on_is_marked_with_its_margin(yacht):
    yacht("new Ann Bob --rules yacht-dice")
    assert "Ann 50% Bob 50% estimate +/-1.2" in yacht("play", stdin="chances on").words


def test_the_second_screen_has_chances_only_if_asked(close):
    with Terminal("card", "--watch") as plain, Terminal("card", "--watch", "--chances") as asked:
        asked.wait_for("Ann 23%")
        close("score Ann 12346 fh")
        asked.wait_for("Bob 100%")
        plain.wait_for("Full House")
        assert "%" not in plain.words


def test_a_player_called_on_keeps_their_hint(yacht):
    yacht("new Ann On")
    result = yacht("play", stdin="hint on\nhint switch on")
    assert result.out.index("On is about to throw") < result.out.index("Hints are on")
    assert "hint switch on" in result.err


def test_a_player_called_chances_can_still_score(yacht):
    yacht("new Ann Chances")
    yacht.enter("Chances 44441 4s")
    assert yacht.player("Chances")["total"] == 16


@pytest.mark.parametrize("verb", ["hint", "chances"])
def test_a_shell_is_told_that_the_switch_is_for_the_prompt(close, verb):
    assert "for the prompt" in close.refuses(f"{verb} on")
