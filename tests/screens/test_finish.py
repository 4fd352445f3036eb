from hypothesis import given

from scorekeeper.engine.standings import status
from scorekeeper.terminal.finish import finish_lines, story
from scorekeeper.terminal.widgets.text import without_ornaments
from tests.games import enter, full_rounds, played_logs, table, tied
from tests.naive import BOXES
from tests.running import EXAMPLES


def scratching(names, boxes):
    return [f"{name} scratch {box}" for box in boxes for name in names.split()]


def story_of(*opening, boxes=("fives", "sixes")):
    others = [box for box in BOXES if box not in (*boxes, "choice")]
    log = enter(table(), *opening, *scratching("Ann Bob", others), "Ann ch 5", "Bob ch 5")
    assert status(log.game) == "finished"
    return story(log.game)


def test_the_standings_of_a_finished_game_are_plain_text_with_the_winner_first(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    assert yacht("standings").out.splitlines()[:10] == [
        "Bob wins with 158 points, on the tie-break.",
        "Finished · Game 1 · calls",
        "",
        "Place  Player  Total  Behind",
        "────────────────────────────",
        "    1  Bob       158",
        "    2  Zoë       158",
        "    3  Ann       144      14",
        "",
        "Tie-break roll: Bob 4, Zoë 4; then Bob 6, Zoë 2.",
    ]


def test_the_entry_that_ends_a_game_shows_the_same_finish(yacht):
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob")[:-1]))
    assert yacht("score 11111 yacht").out.endswith(yacht("standings").out)


def test_a_call_is_decisive_only_if_the_winner_would_have_lost_without_its_doubling():
    assert story_of("Ann 66612 6s*", "Bob 6s 12", "Ann 5s 0", "Bob 5s 10") == [
        "Best turn: Ann, with 36 in Sixes (called, doubled) in round 1.",
        "Decisive call: Ann's Sixes in round 1 added 18, in a game won by 14.",
    ]
    assert story_of("Ann 66612 6s*", "Bob 6s 18", "Ann 5s 0", "Bob 5s 0")[1] == (
        "Ann was never behind at the end of a round."
    )


def test_a_comeback_is_told_from_its_lowest_point():
    assert story_of("Ann 6s 6", "Bob 6s 24", "Ann 5s 25", "Bob 5s 0") == [
        "Best turn: Ann, with 25 in Fives in round 2.",
        "Comeback: Ann was 18 behind after round 1.",
    ]


def test_a_best_turn_that_is_shared_names_everyone_and_a_shared_win_has_no_turning_point():
    assert story(tied(rules="classic").game) == ["Best turn: 16 points, by Ann and Bob."]


def test_a_player_who_left_is_no_part_of_the_story():
    log = enter(table("Ann Bob Cy"), "Cy 66666 yacht", "Cy leaves", *full_rounds("Ann Bob"))
    assert "Cy" not in " ".join(story(enter(log, "tiebreak Ann 2 Bob 1").game))


@given(played_logs())
def test_any_finish_opens_with_the_result(log):
    if status(log.game) == "finished":
        first = without_ornaments(finish_lines(log.game, 1, 80))[0].plain
        assert any(words in first for words in (" wins with", " share the win", " finishes with"))


def test_the_winner_is_drawn_large_even_if_their_name_cannot_be():
    def letters(winner):
        log = enter(tied(["Ann", winner]), f"tiebreak Ann 1 {winner} 2")
        return [line.plain for line in finish_lines(log.game, 1, 80)[:3]]

    assert "█" in letters("李雷")[1]
    assert letters("李雷") == letters("Иван") != letters("Bob") != letters("Cy")
