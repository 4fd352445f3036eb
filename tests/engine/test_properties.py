from itertools import accumulate

from hypothesis import given

from scorekeeper.engine.apply import apply
from scorekeeper.engine.log import Travel
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError
from tests.games import fresh_logs, play_randomly, played_logs, random_entry, seeds
from tests.naive import naive_total


@given(fresh_logs(), seeds)
def test_a_random_game_has_the_totals_of_the_naive_scorer_throughout(log, rng):
    rules = log.game.rules.settings
    for step in play_randomly(log, rng).steps:
        turns = {player.name: player.turns for player in step.after.players}
        for player in summarise(step.after)["players"]:
            said = [turn.box.key for turn in turns[player["name"]] if turn.said_five_alike]
            expected = naive_total(player["boxes"], rules, said)
            assert (player["total"], player["yacht_bonus"]) == expected
    summary = summarise(log.game)
    stayed = [player for player in summary["players"] if not player["left"]]
    assert all(sorted(player["boxes"]) == sorted(rules["boxes"]) for player in stayed)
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
