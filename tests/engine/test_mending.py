"""Mending one player: a mended game is the game that was meant."""

import re
import shlex
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine import events
from scorekeeper.engine.log import Travel
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError
from scorekeeper.notation.lines import VerbLine, read_line
from scorekeeper.notation.refusals import Refusal, enter_or_refuse
from tests.engine.refusing import refused
from tests.games import (
    BOX,
    card,
    enter,
    full_rounds,
    played_logs,
    random_entry,
    seeds,
    suggestions,
    table,
    tied,
)
from tests.naive import BOXES, naive_score
from tests.replaying import survives_export

NAMES = ["Ann", "Bob", "Cy"]


class Plan(NamedTuple):
    """A made-up turn."""

    box: str
    throws: list[str]
    called: bool
    points: int | None = None

    def lines(self, name):
        result = self.throws[-1] if self.points is None else f"{self.points} points"
        result = f"{2 * self.points}*" if self.called and self.points else result
        before = [f"call {self.box}"] if self.called else []
        return [f"{name} {each}" for each in [*before, *self.throws[:-1], f"{result} {self.box}"]]


def any_dice(rng):
    return "".join(rng.choices(rng.choice(["123456", "56"]), k=5))


def pays(dice, box, log):
    return naive_score(list(map(int, dice)), box, log.game.rules.settings)


def any_plan(rng, box, log):
    """Its throws all differ, since repeating the last one with a box only restates it."""
    count, throws = rng.randint(1, 3), {}
    while len(throws) < count:
        dice = any_dice(rng)
        throws["".join(sorted(dice))] = dice
    return Plan(box, list(throws.values()), rng.random() < 0.4)


def other_dice(rng, plan):
    while sorted(dice := any_dice(rng)) in map(sorted, plan.throws):
        pass
    return dice


def outcome(log):
    """The standings, and every throw and call behind them."""
    turns = [[turn[:5] for turn in player.turns] for player in log.game.players]
    return summarise(log.game), turns


def play(log, rounds):
    for plans in rounds:
        for name, plan in plans.items():
            enter(log, *plan.lines(name))
    return log


def made_up_game(rng):
    order, bonus = rng.choice(["any", "seats"]), rng.choice([0, 35])
    log = table(NAMES, order=order, upper_bonus=bonus, upper_bonus_at=30)
    boxes = {name: rng.sample(BOXES, 12) for name in NAMES}
    rounds = [{name: any_plan(rng, boxes[name][n], log) for name in NAMES} for n in range(12)]
    rounds[11] = {name: plan._replace(called=False) for name, plan in rounds[11].items()}
    return log, rounds


@given(seeds, st.sampled_from(["dice", "points", "dice for points", "box", "call"]))
def test_a_finished_turn_mended_at_any_later_time(rng, slip):
    log, right = made_up_game(rng)
    wrong = [dict(plans) for plans in right]
    name, index = rng.choice(NAMES), rng.randrange(11)
    plan = right[index][name]
    misheard = plan._replace(throws=[*plan.throws[:-1], other_dice(rng, plan)])
    paid, paid_if_misheard = (pays(each.throws[-1], plan.box, log) for each in (plan, misheard))
    if slip == "dice":
        wrong[index][name], mend = misheard, f"{plan.box} {plan.throws[-1]}"
    elif slip == "points":
        right[index][name] = plan._replace(throws=plan.throws[-1:], points=paid)
        wrong[index][name] = right[index][name]._replace(points=paid_if_misheard)
        mend = f"{plan.box} --points {paid}"
    elif slip == "dice for points":
        right[index][name] = plan._replace(throws=plan.throws[-1:])
        wrong[index][name] = right[index][name]._replace(points=paid_if_misheard)
        mend = f"{plan.box} {plan.throws[-1]}"
    elif slip == "box":
        other = rng.randrange(12)
        wrong_box = right[other][name].box
        wrong[other][name] = right[other][name]._replace(box=plan.box)
        wrong[index][name], mend = plan._replace(box=wrong_box), f"{wrong_box} to {plan.box}"
    else:
        wrong[index][name] = plan._replace(called=not plan.called)
        mend = f"{plan.box} {'called' if plan.called else 'not called'}"
    played = rng.randint(index + 1, 12)
    mended = enter(play(log.copy(), wrong[:played]), f"fix {name} {mend}")
    assert outcome(mended) == outcome(play(log, right[:played]))
    survives_export(mended)


@given(seeds, st.sampled_from(["throw", "call"]))
def test_a_turn_in_progress_mended_before_it_is_scored(rng, slip):
    log, rounds = made_up_game(rng)
    index = rng.randrange(10)
    plan = rounds[index]["Ann"]
    play(log, rounds[:index])
    call = [f"Ann {plan.box}*"] if plan.called else []
    throws = [f"Ann {dice}" for dice in plan.throws]
    if slip == "throw":
        lines = [*call, *throws[:-1], f"Ann {any_dice(rng)}", f"fix Ann {plan.throws[-1]}"]
    else:
        is_missed = plan.called and rng.random() < 0.5
        misheard = [] if is_missed else [f"Ann {rounds[11]['Ann'].box}*"]
        lines = [*misheard, *throws, f"fix Ann call {plan.box}" if call else "fix Ann no call"]
    mended = enter(log.copy(), *lines)
    assert mended.game == enter(log, *call, *throws).game
    survives_export(mended)


@given(seeds)
def test_undoing_one_player_and_entering_their_turns_again(rng):
    log, right = made_up_game(rng)
    name, played = rng.choice(NAMES), rng.randint(1, 12)
    first_wrong = rng.randrange(max(played - 3, 0), played)
    wrong = [dict(plans) for plans in right[:played]]
    for plans in wrong[first_wrong:]:
        plans[name] = any_plan(rng, plans[name].box, log)._replace(called=plans[name].called)
    mended = play(log.copy(), wrong)
    entries = sum(len(plans[name].lines(name)) for plans in wrong[first_wrong:])
    enter(mended, *[f"undo {name}"] * entries)
    play(mended, [{name: plans[name]} for plans in right[first_wrong:played]])
    assert mended.game == play(log, right[:played]).game
    survives_export(mended)


@given(played_logs(), seeds)
def test_undoing_the_player_who_entered_last_restores_every_card(log, rng):
    for step in rng.sample(log.steps, min(len(log.steps), 10)):
        if isinstance(step.event, events.TurnEvent):
            earlier = log.copy()
            earlier.position = log.steps.index(step) + 1
            enter(earlier, f"undo {step.after.names[step.event.seat]}")
            assert earlier.game.players == step.before.players
            earlier.enter(Travel("undo"))
            assert earlier.game == step.after


@given(seeds, st.booleans())
def test_a_turn_given_to_the_wrong_player(rng, both_scored):
    log, right = made_up_game(rng)
    index = rng.randrange(12)
    played = rng.randint(index + 1, 12) if both_scored else index + 1
    hers, his = right[index]["Ann"], right[index]["Bob"]
    # Neither may have filled the other's box, or the slip would have been refused at once.
    for number, plans in enumerate(right[:played]):
        if number != index and (plans["Ann"].box == his.box or plans["Bob"].box == hers.box):
            played = index + 1
            right[:index] = [dict.fromkeys(NAMES, each["Cy"]) for each in right[:index]]
            hers, his = (plan._replace(box=right[index]["Cy"].box) for plan in (hers, his))
            right[index] |= {"Ann": hers, "Bob": his}
            break
    mend = f"fix Ann {his.box} to Bob"
    if both_scored:
        swapped = right[index] | {"Ann": his, "Bob": hers}
        mended = enter(
            play(log.copy(), [*right[:index], swapped, *right[index + 1 : played]]), mend
        )
    else:
        mended = enter(play(log.copy(), [*right[:index], {"Ann": his}]), mend)
        play(mended, [{"Ann": hers, "Cy": right[index]["Cy"]}])
    assert mended.game == play(log, right[:played]).game
    survives_export(mended)


@given(seeds)
def test_a_reseated_game_equals_the_game_begun_in_that_order(rng):
    log, rounds = made_up_game(rng)
    order, index = rng.sample(NAMES, 3), rng.randrange(12)
    in_order = [{name: plans[name] for name in order} for plans in rounds]
    mended = play(enter(play(log, rounds[:index]), f"reseat {' '.join(order)}"), in_order[index:])
    assert outcome(mended) == outcome(play(table(order, **log.game.rules.settings), in_order))
    survives_export(mended)


def test_a_line_that_went_astray_ends_the_turn_that_its_owner_had_begun():
    mended = enter(table(), "Bob 6s*", "Bob 61123", "Ann 66123 6s", "fix Ann 6s to Bob")
    assert mended.game == enter(table(), "Bob 6s*", "Bob 61123", "Bob 66123 6s").game


@pytest.mark.parametrize(
    ("lines", "box", "dice", "points"),
    [
        (["44441 4s", "fix Ann 4s 16"], "fours", [1, 4, 4, 4, 4], 16),
        (["44441 4s", "fix Ann 4s --points 12"], "fours", [], 12),
        (["44441 4s", "fix Ann 4s 24*"], "fours", [], 24),
        (["44441 4s*", "fix Ann 4s 12"], "fours", [], 24),
        (["3s 12", "fix Ann 3s to 4s"], "fours", [], 12),
        (["3s 12", "fix Ann 3s to ch 20"], "choice", [], 20),
        (["44441", "timeup", "undo Ann", "44442 4s"], "fours", [2, 4, 4, 4, 4], 16),
        (["timeup", "fix Ann call 4s", "44441"], "fours", [1, 4, 4, 4, 4], 32),
    ],
)
def test_what_a_mend_leaves_in_the_box(lines, box, dice, points):
    (found,) = card(enter(table("Ann"), *lines), "Ann")["boxes"].items()
    assert (found[0], found[1]["dice"], found[1]["points"]) == (box, dice, points)


def test_undoing_a_player_reopens_a_finished_game_and_sets_its_tie_break_aside():
    log = enter(tied(), "tiebreak Ann 5 Bob 3", "undo Bob")
    assert (summarise(log.game)["waiting"], card(log, "Ann")["tiebreak"]) == (["Bob"], [])
    assert summarise(enter(log, "undo").game)["winners"] == ["Ann"]


def test_a_turn_in_progress_keeps_its_player_and_finishes_before_the_new_order_begins():
    log = enter(table(NAMES, "classic"), "44441", "reseat Cy Bob Ann", "4s")
    assert (card(log, "Ann")["total"], summarise(log.game)["waiting"]) == (16, ["Cy"])


def test_the_log_lists_each_turn_once_and_for_its_owner(yacht):
    lines = "Ann 4s 8\nCy ch 9\nundo Ann\nAnn 5s 10\nreseat c b a\nfix Cy ch to Bob"
    yacht("play Ann Bob Cy", stdin=lines)
    assert re.findall(r"\d (\w+) unknown (\w+)", yacht("log").words) == [
        ("Ann", "Fives"),
        ("Bob", "Choice"),
    ]


@pytest.mark.parametrize(
    ("lines", "code", "values"),
    [
        (["undo Ann"], "nothing_to_take_back", {}),
        (["Ann 4s 8", "undo Ann", "redo"], "taken_back_not_undone", {}),
        (["fix Ann 44441"], "no_throw_to_fix", {}),
        (["44441", "fix Ann no call"], "no_call_to_remove", {}),
        (["44426", "444+11", "fix Ann 55+123"], "cannot_keep", {}),
        (["a 4s 8", "b 4s 8", "44441", "fix Ann call 4s"], "box_filled", {"box": BOX["fours"]}),
        (
            [*full_rounds("Ann Bob", BOXES[:11]), "66666", "fix Ann call 5k"],
            "last_box_not_callable",
            {},
        ),
        (["a 4s 8", "fix Ann 4s to 5s"], "no_dice_to_rescore", {}),
        (["a 4s 8", "b 4s 8", "a 55551 5s", "fix Ann 5s to 4s"], "no_dice_to_rescore", {}),
        (["a 4s 8", "fix Ann 4s to Ann"], "already_their_turn", {}),
        (["a 4s 8", "b 6s*", "fix Ann 4s to Bob"], "not_the_called_box", {"player": "Bob"}),
        (["a 44441", "a 4s", "b 12345", "fix Ann 4s to Bob"], "owner_has_other_entries", {}),
        (["a 4s 8", "b 5s 5", "b 4s*", "fix Ann 4s to Bob"], "owner_called_box", {"player": "Bob"}),
        (
            ["a 5s 5", "b 4s 8", "a 4s 4", "fix Ann 4s to Bob"],
            "owner_filled_box",
            {"player": "Bob", "box": BOX["fours"]},
        ),
        (
            ["a 4s 8", "b 5s 5", "a 5s 0", "fix Ann 4s to Bob"],
            "owner_filled_box",
            {"player": "Ann", "box": BOX["fives"]},
        ),
        (["reseat Bob"], "reseat_leaves_out", {"players": ["Ann"]}),
        (["reseat Bob Ann Bob"], "named_twice", {"player": "Bob"}),
    ],
)
def test_a_mend_that_would_make_an_illegal_game_is_refused(lines, code, values):
    log = enter(table(), *lines[:-1])
    with refused(code, **values):
        enter(log, lines[-1])


@pytest.mark.parametrize(
    ("lines", "mends"),
    [
        (["6s*", "5s*"], ["fix Ann call fives"]),
        (["6s*", "6s*"], []),
        (["66123", "6s*"], ["fix Ann call sixes"]),
        (["66123", "66612 6s*"], ["fix Ann call sixes"]),
        (["6s*", "55123 5s"], ["fix Ann call fives", "fix Ann no call"]),
        (["11111", "22222", "33333", "33334"], ["fix Ann 33334"]),
        (["11111", "22222", "33333", "33334 3s"], ["fix Ann 33334"]),
        (["11111", "22222", "33333", "3s 12"], ["Ann threes", "undo Ann"]),
        (["44326", "444+25"], ["undo Ann"]),
        (["timeup", "4s 12"], ["undo Ann"]),
        (["44441 4s", "Ann 44442 4s"], ["fix Ann fours 44442", "fix Ann fours to Bob"]),
        (["44441 4s", "Ann 4s*"], ["fix Ann fours called", "fix Ann fours to Bob"]),
        (["44441 4s", "Ann 22555 fh"], ["undo Ann", "fix Ann fours to Bob"]),
        (["44441 4s", "fix Ann 44442"], ["fix Ann fours 44442"]),
        (["44441 4s*", "fix Ann no call"], ["fix Ann fours not called"]),
        (["44441 4s*", "fix Ann call 4k"], ["fix Ann fours to four of a kind called"]),
        (["fix Ann call 4s"], ["Ann call fours"]),
        (["44441", "fix Ann 4s 44442"], ["fix Ann 44442"]),
        (["44441", "fix Ann 4s called"], ["fix Ann call fours"]),
        (
            ["44441 4s", "12345 ss", "Ann 44442 4s"],
            ["Ann 44442 choice", "Ann 44442 four of a kind", "fix Ann fours 44442"],
        ),
        (["3s 9", "3s 9", "Ann threes 12"], ["fix Ann threes 12"]),
        (["3s 9", "3s 9", "Ann scratch threes"], []),  # a fix would wipe out round 1
        (["3s 9", "3s 9", "33312", "threes 12"], []),  # it is plainly this turn's
        (["yacht 50", "3s 9", "yahtzee"], []),
        (["yacht"], ["Ann yacht 50", "Ann yacht 0", "Ann call yacht"]),
        (["66123", "done"], ["Ann choice", "Ann sixes"]),
        (["Bob leaves", "Bob 12345"], ["join Bob"]),
    ],
)
def test_a_refusal_gives_the_very_line_that_would_mend_it(lines, mends):
    log = enter(table(), *lines[:-1])
    with pytest.raises(IllegalError) as refusal:
        enter(log, lines[-1])
    assert suggestions(refusal.value) == mends


def test_a_stray_turn_is_offered_to_a_player_who_has_entered_nothing():
    with pytest.raises(IllegalError) as refusal:
        enter(table(NAMES), "Bob 12345", "Ann 4s 8", "Ann 5s 5")
    assert suggestions(refusal.value) == ["undo Ann", "fix Ann fours to Cy"]


def test_an_entry_out_of_turn_is_told_how_to_reseat(yacht):
    yacht("new Ann Bob Cy --rules classic")
    assert suggestions(yacht.refuses("score Cy 4s 8").strip()) == ["yacht reseat Cy Ann Bob"]


@given(played_logs(), seeds)
def test_every_line_that_a_refusal_suggests_is_accepted(log, rng):
    for _ in range(30):
        result = enter_or_refuse(log, lambda game: random_entry(rng, game, upsets=0.3))
        if isinstance(result, Refusal):
            for advice in result.advice:
                log.copy().enter(read_line(advice.line, log.game))
                _, verb, *arguments = shlex.split(advice.command)
                log.copy().enter(read_line(VerbLine(verb, arguments), log.game))
