from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine import events
from scorekeeper.engine.apply import apply
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.standings import status
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError
from tests.games import fresh_logs, play_randomly, played_logs, random_entry, random_throw, seeds
from tests.naive import BOXES, naive_score


@given(fresh_logs(), seeds)
def test_a_random_game_ends_with_the_totals_of_the_naive_scorer(log, rng):
    summary = summarise(play_randomly(log, rng).game)
    rules = log.game.rules.settings
    stayed = [player for player in summary["players"] if not player["left"]]
    for player in stayed:
        boxes = player["boxes"]
        plain = {box: naive_score(boxes[box]["dice"], box, rules) for box in BOXES}
        earned = sum(plain[box] for box in BOXES[:6]) >= rules["upper_bonus_at"]
        doubled = sum(plain[box] for box in BOXES if boxes[box]["called"])
        assert player["total"] == sum(plain.values()) + doubled + rules["upper_bonus"] * earned
    best = max(player["total"] for player in stayed)
    assert {player["total"] for player in stayed if player["name"] in summary["winners"]} == {best}


@given(played_logs())
def test_undo_restores_each_earlier_state_and_redo_each_later_one(log):
    entered = [step.event for step in log.steps]
    states = list(accumulate(entered, apply, initial=log.start))
    for earlier in states[-2::-1]:
        log.enter(Travel("undo"))
        assert log.game == earlier
    for later in states[1:]:
        log.enter(Travel("redo"))
        assert log.game == later


@given(played_logs(), seeds)
def test_a_refused_entry_changes_nothing(log, rng):
    refusals = 0
    while refusals < 20:
        before = log.copy()
        try:
            log.enter(random_entry(rng, log.game, upsets=0.5))
        except IllegalError:
            refusals += 1
            assert (log.steps, log.undone) == (before.steps, before.undone)


@given(fresh_logs(), seeds, st.sampled_from(["dice", "box", "call"]))
def test_a_fixed_game_equals_the_game_entered_correctly_the_first_time(log, rng, slip):
    rules, seats = log.game.rules, range(len(log.game.players))
    right = {
        seat: [
            (
                box,
                random_throw(rng, log.game.players[0]),
                rules.calls and n < 11 and rng.random() < 0.3,
            )
            for n, box in enumerate(rng.sample(rules.card, 12))
        ]
        for seat in seats
    }
    seat, index, other = rng.choice(seats), rng.randrange(11), rng.randrange(12)
    box, throw, called = right[seat][index]
    wrong = {**right, seat: list(right[seat])}
    if slip == "box":
        wrong_box, *other_turn = right[seat][other]
        wrong[seat][other], wrong[seat][index] = (box, *other_turn), (wrong_box, throw, called)
        fix = events.Fixed(seat, wrong_box, to=box)
    elif slip == "call" and rules.calls:
        wrong[seat][index] = (box, throw, not called)
        fix = events.Fixed(seat, box, called=called)
    else:
        wrong[seat][index] = (box, random_throw(rng, log.game.players[0]), called)
        fix = events.Fixed(seat, box, throw=throw)
    rounds = rng.randint(index + 1, 12)

    def entered(turns):
        game = Log(log.start)
        for n in range(rounds):
            for each in seats:
                box, throw, called = turns[each][n]
                if called:
                    game.enter(events.Called(each, box))
                game.enter(events.Scored(each, throw, box))
        return game

    fixed = entered(wrong)
    fixed.enter(fix)
    assert fixed.game == entered(right).game
    assert (status(fixed.game) == "playing") == (rounds < 12)
