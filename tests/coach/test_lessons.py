"""`review on`, and hints for dice that are only typed."""

import re

import pytest
from hypothesis import given

from scorekeeper.coach import lessons
from scorekeeper.coach.lessons import lesson_in
from scorekeeper.coach.reviews import review_of
from tests.coach.coaches import coach_for
from tests.games import enter, full_rounds, play_randomly, seeds, table
from tests.naive import BOXES
from tests.terminal import Terminal


def taught(yacht, *lines):
    out = yacht("play", stdin="\n".join(["review on", *lines]), columns=400).out
    return re.findall(r"^Coach for \w+: (.*)", out, re.M)


@given(seeds)
def test_the_lessons_of_a_game_are_the_costs_in_its_review(rng):
    log = play_randomly(table("Ann"), rng, tries=40, upsets=0)
    coach, turns, current = coach_for(log), [], {}
    for step in log.steps:
        for choice in lesson_in(coach, step).choices:  # a keep may be changed before its throw
            throws = len(step.before.players[0].throws)
            current[choice.made.action, choice.dice, throws] = choice
        if step.scorers:
            turns += current.values()
            current = {}
    costly = [it[:5] for it in review_of(coach, log.game.players[0]).choices if it.cost]
    assert costly and set(costly) <= {it[:5] for it in turns}


def test_each_choice_is_told_once_after_it_is_made_and_only_while_it_is_on(yacht):
    yacht("new Ann Bob")
    first, second = taught(yacht, "44426", "keep 26", "444", "keep 444", "review off", "41", "ch")
    cost = next(
        it["cost"] for it in yacht.json("hint Bob 44426")["options"] if it["keep"] == [2, 6]
    )
    assert first.startswith(
        f"keep 2 6 cost {cost:.2f}; better: keep 4 4 4, aiming for Four of a Kind"
    )
    assert second == "keep 4 4 4 cost nothing."
    assert "is for the prompt" in yacht.refuses("review on")


def test_what_a_keep_averages_this_turn_is_exact():
    log = enter(table("Ann", "classic"), *full_rounds("Ann", [it for it in BOXES if it != "sixes"]))
    enter(log, "66123", "66+124", "keep 61")
    (choice,) = lesson_in(coach_for(log), log.steps[-1]).choices
    assert (choice.made_brings.points, choice.best_brings.points) == pytest.approx((6 + 3, 12 + 3))


def test_a_zero_that_was_best_is_called_one_with_what_it_saves(yacht, monkeypatch):
    boxes = [box for box in BOXES if box not in ("sixes", "yacht")]
    yacht("play Ann --rules classic", stdin="\n".join(full_rounds("Ann", boxes)))
    # Alone, Sixes averages 12.64 and Yacht 2.30.
    lesson = (
        "score Sixes cost 4.34; better: a zero in Yacht. "
        "It pays 6 less now, but saves Sixes, for 10.3 more later."
    )
    assert taught(yacht, "12346 sixes") == [lesson]
    monkeypatch.setattr("scorekeeper.terminal.reports.reviews._MISTAKES_SHOWN", 20)
    assert lesson in yacht("review", columns=400).out


def test_what_is_not_on_record_is_not_judged(yacht):
    yacht("new Ann --rules classic")
    unknown_keep, no_dice = taught(yacht, "44426", "44441", "fours 12 points")
    assert unknown_keep.endswith("not judged. From 2 4 4 4 6, best was to keep 4 4 4.")
    assert "without the dice" in no_dice


def test_an_entry_is_confirmed_even_if_the_coach_fails(yacht, monkeypatch):
    yacht("new Ann")
    monkeypatch.setattr(lessons, "judge", None)
    out = yacht("play", stdin="review on\n44441 fours").out
    assert "Ann scores 16" in out and "The coach stopped" in out


def test_the_lesson_stands_under_the_card(yacht):
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("review on", "Reviews are on")
        terminal.enter("call yacht", "Coach for Ann: call Yacht cost")
        assert "Little Straight" in terminal.words


def test_a_hint_for_dice_is_the_hint_that_throwing_them_would_give(yacht):
    on_an_empty_card = yacht.json("hint 44426")["options"]
    yacht("new Ann Bob")
    assert yacht.json("hint 4 4 4 2 6")["options"] == on_an_empty_card
    yacht.enter("Ann 44441 fours", "Bob call 4k")
    for dice in ("44426", "44425", "44441"):
        before, hint = yacht.saves(), yacht.json(f"hint Bob {dice}")
        assert yacht.saves() == before
        yacht(f"throw Bob {dice}")
        assert hint == yacht.json("hint") == yacht.json(f"hint {dice}")
    assert {it["action"] for it in yacht.json("hint Ann 44426 --throws 0")["options"]} == {"score"}
    assert "five dice" in yacht.refuses("hint 4442")
