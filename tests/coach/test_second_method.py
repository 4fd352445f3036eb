"""The coach's chances against those of a plain program, on late positions drawn at random."""

import random
from functools import cache

import pytest

from scorekeeper.coach.chances.bounds import bounds_of
from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import pays_for, total, upper_sum
from scorekeeper.engine.order import waiting
from tests import naive
from tests.coach import plain
from tests.coach.coaches import chances_by_move, chances_in
from tests.games import table

VARIANTS = {
    "calls": ("calls", {}),
    "classic": ("classic", {}),
    "calls and a bonus": ("calls", {"upper_bonus": 35, "upper_bonus_at": 20}),
    "yahtzee": ("yahtzee", {}),
    "free jokers and calls": ("yahtzee", {"joker": "free", "calls": True, "upper_bonus": 0}),
}
# The variant, how many players, and the most boxes that any has open.
TABLES = [
    *(("calls", players, 2) for players in (2, 3, 5, 8, 8)),
    ("calls", 8, 1),
    ("classic", 3, 3),
    ("calls and a bonus", 3, 2),
    ("yahtzee", 4, 2),
    ("free jokers and calls", 3, 2),
]
tables = pytest.mark.parametrize(("seed", "shape"), list(enumerate(TABLES)), ids=str)


@cache
def plain_play(variant):
    name, changes = VARIANTS[variant]
    return plain.Play(naive.SETS[name] | changes)


def score(log, seat, dice, rng):
    allowed = pays_for(log.game.players[seat], Throw(dice).dice, log.game.rules)
    log.enter(events.Scored(seat, Throw(dice), rng.choice(list(allowed))))


def late_position(seed, variant, players, most_open):
    """Neighbours often have the same card, so ties matter. Some turns are under way."""
    name, changes = VARIANTS[variant]
    log = table([f"Seat{letter}" for letter in "ABCDEFGH"[:players]], name, **changes)
    rng, rules = random.Random(seed), log.game.rules
    luck = [random.Random(seed * 100 + seat * 2 // 3) for seat in range(players)]
    for played in range(rules.rounds - most_open):
        for seat, own in enumerate(luck):
            if played == 0 and rules.joker != "none":
                yacht = next(box for box in rules.card if box.is_yacht)
                log.enter(events.Scored(seat, Throw([6] * 5), yacht))
            else:
                score(log, seat, own.choices(range(1, 7), k=5), own)
    for seat in range(players):
        if seat not in waiting(log.game) or rng.random() < 0.25:
            continue
        if seat and rng.random() < 0.25:
            score(log, seat, rng.choices(range(1, 7), k=5), rng)
            continue
        if rules.calls and most_open > 1 and rng.random() < 0.5:
            log.enter(events.Called(seat, rng.choice(log.game.players[seat].open_boxes)))
        for _ in range(rng.randint(0, 2)):
            log.enter(events.Threw(seat, Throw(rng.choices(range(3, 7), k=5))))
    return log


def seats_of(game):
    rules = game.rules
    return [
        plain.Seat(
            plain.Card(
                tuple(box.key for box in player.open_boxes),
                min(upper_sum(player), rules.upper_bonus_at) if rules.upper_bonus else 0,
                player.has_yacht,
            ),
            total(player, rules),
            player.call and player.call.key,
            tuple(player.throws[-1].dice) if player.throws else (),
            3 - len(player.throws),
        )
        for player in game.players
    ]


@tables
def test_chances_agree(seed, shape):
    log, play = late_position(seed, *shape), plain_play(shape[0])
    seats = seats_of(log.game)
    spreads, target = [play.spread(seat) for seat in seats], seats[0].total + 15
    found = chances_in(log.game, target)
    assert found.margin == 0
    for at, (ours, spread) in enumerate(zip(found.players, spreads, strict=True)):
        rivals = spreads[:at] + spreads[at + 1 :]
        win = sum(chance * plain.share(points, rivals) for points, chance in spread.items())
        reach = sum(chance for points, chance in spread.items() if points >= target)
        average = sum(points * chance for points, chance in spread.items())
        assert (ours.win.value, ours.reach.value) == pytest.approx((win, reach), abs=1e-7)
        assert ours.expected == pytest.approx(average, abs=1e-3)
        assert bounds_of(ours.player, log.game.rules) == play.bounds(seats[at])
    assert sum(0.001 < each.win.value < 0.999 for each in found.players) > 1, "a dull position"


@tables
@pytest.mark.parametrize("to_win", [True, False], ids=["win", "target"])
def test_the_chance_after_every_move_agrees(seed, shape, to_win):
    variant, players, most_open = shape
    log, play = late_position(seed, variant, players, min(most_open, 2)), plain_play(variant)
    own, *others = seats_of(log.game)
    rivals, target = [play.spread(seat) for seat in others], own.total + 22
    reward = cache(lambda points: plain.share(points, rivals) if to_win else int(points >= target))
    found = chances_by_move(log.game, 0, None if to_win else target)
    named = {move.box.key if move.box else move.keep: each.value for move, each in found.items()}
    assert named == pytest.approx(play.for_goal(own, reward), abs=1e-7)
    assert next(iter(named.values())) == pytest.approx(max(named.values()))
