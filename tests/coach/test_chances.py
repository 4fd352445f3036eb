import math
import random

import pytest
from hypothesis import given, settings

from scorekeeper.coach.chances.to_win import TooEarlyError
from scorekeeper.engine.game import total
from scorekeeper.engine.log import Log
from scorekeeper.phrases import percent
from tests.coach.coaches import (
    chances_by_move,
    chances_in,
    coach_for,
    for_the_average,
    late_game,
    play_out,
    predictor_of,
    situation,
)
from tests.games import enter, play_randomly, scoring_changes, seeds, table, tied


def players(log, target=None):
    return chances_in(log.game, target).players


def wins(log):
    return [each.win.value for each in players(log)]


def best_chance(log, target):
    return next(iter(chances_by_move(log.game, 0, target).values()))


@pytest.mark.parametrize(
    ("boxes", "more", "for_average", "for_target"),
    [("yacht", 50, 0.046029, 0.046029), ("choice yacht", 40, 0.061522, 0.089939)],
)
def test_the_known_chances_late_in_a_game(boxes, more, for_average, for_target):
    log = late_game({"Ann": boxes}, calls=False)
    target = total(log.game.players[0], log.game.rules) + more
    assert players(log, target)[0].reach.value == pytest.approx(for_average, abs=1e-6)
    assert best_chance(log, target).value == pytest.approx(for_target, abs=1e-6)


def test_the_known_chance_from_an_empty_card():
    (only,) = players(table("Ann", calls=False), 200)
    assert only.reach.value == pytest.approx(0.166760, abs=1e-5)


def test_the_known_chance_with_a_bonus_is_within_the_margin_of_a_repeatable_estimate():
    log = table("Ann", "yahtzee", joker="free")
    found = chances_in(log.game, 250)
    assert 0 < found.margin < 0.01
    assert found.players[0].reach.value == pytest.approx(0.483683, abs=found.margin)
    assert found.players[0].expected == pytest.approx(254.5896, abs=1e-3)
    assert players(log, 250) == found.players


def shares_in(games, log, advise):
    """Each seat's share of the wins, in that many games played on from the log."""
    rng, shares = random.Random(1), [0] * len(log.game.players)
    for _ in range(games):
        game = play_out(Log(log.game), rng, advise)
        totals = [total(player, game.rules) for player in game.players]
        for seat, points in enumerate(totals):
            shares[seat] += (points == max(totals)) / totals.count(max(totals)) / games
    return shares


def sampling_error(chance, games):
    """Three standard errors."""
    return 3 * math.sqrt(chance * (1 - chance) / games)


def test_games_are_won_as_often_as_predicted():
    log = late_game({"Ann": "threes fives", "Bob": "sixes full_house", "Cy": "fours big_straight"})
    enter(log, "Bob call sixes", "Bob 62123", "Cy 23446")
    won = shares_in(500, log, for_the_average(coach_for(log)))
    for share, predicted in zip(won, wins(log), strict=True):
        assert 0.1 < predicted < 0.7
        assert share == pytest.approx(predicted, abs=sampling_error(predicted, 500))


def test_playing_to_win_wins_as_predicted_and_more_often_than_playing_for_the_average():
    log = late_game({"Ann": "twos full_house", "Bob": "ones twos"})
    coach, games, advised = coach_for(log), 250, {}
    by_average, of_bob = for_the_average(coach), predictor_of(coach, log.game.players[1])

    def ann_to_win(game, seat):
        """Against Bob's card as it stood, which is what the prediction supposes."""
        if seat:
            return by_average(game, seat)
        ann = game.players[0]
        position = situation(ann), total(ann, game.rules)
        if position not in advised:
            as_it_stood = game._replace(players=(ann, log.game.players[1]))
            advised[position] = chances_by_move(as_it_stood, 0, predictor=of_bob)
        return advised[position]

    predicted, (to_win, _) = best_chance(log, None).value, shares_in(games, log, ann_to_win)
    usual, _ = shares_in(games, log, by_average)
    assert to_win == pytest.approx(predicted, abs=sampling_error(predicted, games))
    assert to_win > usual + sampling_error(usual, games)


@settings(max_examples=settings().max_examples // 2)
@given(scoring_changes(most_lower=3), seeds)
def test_late_in_any_untidy_game_the_figures_hold_together(changes, rng):
    log = play_randomly(table("Ann Bob Cy", **changes | {"max_players": 4}), rng, upsets=0.1)
    late = [
        step.after
        for step in log.steps
        if all(len(step.after.players[seat].open_boxes) <= 3 for seat in step.after.seated)
    ]
    for game in [*rng.sample(late, min(len(late), 5)), log.game]:
        found = chances_in(game).players
        assert sum(each.win.value for each in found) == pytest.approx(1)
        for seat, (player, so_far, expected, most, win, _) in enumerate(found):
            assert so_far <= expected + 1e-3 <= most + 2e-3
            if not (player.left or player.done or player.out_of_time):
                best, *_ = chances_by_move(game, seat).values()
                assert best.value >= win.value - 1e-6
                assert best.is_possible == win.is_possible


@pytest.mark.parametrize("rules", ["calls", "yacht-dice"])
def test_like_cards_have_like_chances(rules):
    assert wins(table("Ann Bob Cy Dee", rules)) == pytest.approx([0.25] * 4)


def test_a_tie_break_is_followed_die_by_die():
    log = tied("Ann Bob Cy")
    assert wins(log) == pytest.approx([1 / 3] * 3)
    assert wins(enter(log, "tiebreak Ann 5 Bob 2")) == pytest.approx([4.5 / 6, 0, 1.5 / 6])
    assert wins(enter(log, "tiebreak Cy 6")) == [0, 0, 1]


def test_a_shared_win_is_shared():
    assert wins(tied("Ann Bob", "classic")) == [0.5, 0.5]


def test_a_player_who_has_left_has_no_chance():
    assert wins(enter(table("Ann Bob Cy"), "Ann 66666 yacht", "leave Ann")) == pytest.approx(
        [0, 0.5, 0.5]
    )


def test_dice_that_are_owed_after_time_is_up_count_as_one_throw():
    log = enter(late_game({"Ann": "yacht"}), "timeup")
    target = total(log.game.players[0], log.game.rules) + 50
    assert players(log, target)[0].reach.value == pytest.approx(1 / 6**4)


@pytest.mark.parametrize(("rules", "first_round"), [("yacht-dice", 5), ("yahtzee", 7)])
def test_with_a_bonus_play_to_win_answers_from_the_round_that_it_names(rules, first_round):
    log = table("Ann Bob", rules)
    with pytest.raises(TooEarlyError, match=f"from round {first_round},"):
        best_chance(log, None)
    for box in log.game.rules.card[: first_round - 1]:
        enter(log, f"Ann 12346 {box.key}", f"Bob 12346 {box.key}")
    assert 0.5 < best_chance(log, None).value < 0.6


@pytest.mark.parametrize(
    ("chance", "is_possible", "is_certain", "decimals", "shown"),
    [
        (0, False, False, 1, "0%"),
        (1, True, True, 1, "100%"),
        (0, True, False, 1, "<0.01%"),
        (1, True, False, 1, ">99.99%"),
        (0.0004, True, False, 1, "0.04%"),
        (0.9996, True, False, 1, "99.96%"),
        (0.004, True, False, 0, "<1%"),
        (0.996, True, False, 0, ">99%"),
        (0.5, True, False, 1, "50.0%"),
    ],
)
def test_no_possible_outcome_is_rounded_away(chance, is_possible, is_certain, decimals, shown):
    assert percent(chance, is_possible, is_certain, decimals) == shown
