import random
import statistics

import pytest
from hypothesis import given

from scorekeeper.coach.answers import Move
from scorekeeper.coach.reviews import review_of
from tests.coach.coaches import coach_for, for_the_average, play_out
from tests.games import BOX, enter, full_rounds, play_randomly, scoring_changes, seeds, table
from tests.naive import BOXES
from tests.running import EXAMPLES, with_repeats


@pytest.mark.parametrize("rules", with_repeats(["calls"], ["yacht-dice", "yahtzee"]))
def test_following_the_hints_averages_the_prediction_and_costs_nothing(rules):
    coach, rng = coach_for(table("Ann", rules)), random.Random(1)
    advise = for_the_average(coach)
    games = (play_out(table("Ann", rules), rng, advise) for _ in range(150))
    reviews = [review_of(coach, game.players[0]) for game in games]
    totals = [each.total for each in reviews]
    error = statistics.stdev(totals) / len(totals) ** 0.5
    assert statistics.mean(totals) == pytest.approx(reviews[0].start, abs=3 * error)
    assert {each.cost for each in reviews} == {0}
    assert {each.unjudged for each in reviews} == {(0, 0, 0, 0)}


@given(seeds)
def test_the_best_move_before_a_throw_is_worth_what_the_solver_says(rng):
    log = play_randomly(table("Ann", upper_bonus=35), rng, tries=rng.randrange(22), upsets=0)
    coach, card = coach_for(log), log.game.players[0]
    card = card.after_turns(min(len(card.turns), 11))
    assert max(coach.before_throw(card).values()) == pytest.approx(coach.expected(card), abs=1e-4)


@given(scoring_changes(most_lower=4), seeds)
def test_hints_and_the_solver_agree_throughout_a_game_on_any_card(changes, rng):
    """The hints take jokers from the engine, and the solver has them in arrays of its own."""
    log = play_randomly(table("Ann", "yahtzee", **changes), rng, upsets=0)
    coach, finished = coach_for(log), log.game.players[0]
    for card in map(finished.after_turns, range(len(finished.turns))):
        best = max(coach.before_throw(card).values())
        assert best == pytest.approx(coach.expected(card), abs=1e-3)
    review = review_of(coach, finished)
    assert review.expected == review.total
    assert all(0 <= choice.cost < 1e5 for choice in review.choices)


def test_a_hint_offers_a_forced_joker_only_its_box_and_counts_the_bonus(yacht):
    yacht("new Ann --rules yahtzee --set upper_bonus=0")
    yacht.enter("66666 yahtzee", "44444")
    scores = [each for each in yacht.json("hint")["options"] if each["action"] == "score"]
    assert [each["category"] for each in scores] == ["fours"]
    assert "1 stop and score Fours for 20 + 100" in yacht("hint").words
    yacht("score fours")
    assert yacht.json("review")[0]["expected"] == pytest.approx(scores[0]["expected"])


def test_on_an_empty_card_calling_choice_equals_not_calling(yacht):
    yacht("new Ann")
    first, second, third = yacht.json("hint")["options"][:3]
    assert (first["action"], second["action"], second["category"]) == ("no_call", "call", "choice")
    assert first["expected"] == second["expected"] > third["expected"]
    assert "=1 no call 197.91 best =1 call Choice 197.91 best" in yacht("hint").words


def test_a_hint_respects_a_call():
    log = enter(table("Ann"), "call 1s")
    coach = coach_for(log)
    assert list(coach.hint(log.game.players[0])) == [Move("call", BOX["ones"])]
    options = coach.hint(enter(log, "16666").game.players[0])
    assert next(iter(options)) == Move("keep", keep=(1,))
    assert [move.box for move in options if move.action == "score"] == [BOX["ones"]]


def test_a_hint_says_to_stop_with_a_made_hand_and_only_to_score_after_three_throws():
    log = enter(table("Ann"), "23456")
    coach = coach_for(log)
    assert next(iter(coach.hint(log.game.players[0]))) == Move("score", BOX["big_straight"])
    options = coach.hint(enter(log, "11111", "22222").game.players[0])
    assert [move.action for move in options] == ["score"] * 12


def test_the_last_box_is_not_offered_as_a_call_and_a_finished_card_gets_no_hint(yacht):
    yacht("new Ann")
    yacht.enter(*full_rounds("Ann", BOXES[:11]))
    (only,) = yacht.json("hint Ann")["options"]
    assert only["action"] == "no_call"
    assert only["expected"] == pytest.approx(yacht.player("Ann")["total"] + 50 * 0.046029, abs=1e-3)
    yacht("score 12345 yacht")
    assert "finished" in yacht.refuses("hint")
    assert "Ann's card is finished" in yacht.refuses("hint Ann")


@pytest.mark.parametrize(
    ("lines", "judged", "unjudged"),
    [
        (["12246 2s"], ["no_call", "score"], (1, 0, 0, 0)),
        (["call 2s", "12246", "22+134", "22256 2s"], ["call", "keep", "score"], (0, 1, 0, 0)),
        (["12246", "timeup"], ["no_call"], (0, 0, 1, 0)),
        (["timeup", "12246"], [], (1, 0, 1, 0)),
        (["2s 6"], ["no_call"], (0, 0, 0, 1)),
        (["call 2s", "12246", "22+134", "score 6"], ["call", "keep"], (0, 0, 0, 1)),
        (["12246", "2s 4"], ["no_call", "score"], (0, 0, 0, 0)),
    ],
)
def test_a_review_judges_only_what_was_recorded(lines, judged, unjudged):
    log = enter(table("Ann"), *lines)
    found = review_of(coach_for(log), log.game.players[0])
    assert ([choice.made.action for choice in found.choices], found.unjudged) == (judged, unjudged)


def test_an_early_stop_is_judged_only_in_a_turn_entered_throw_by_throw():
    def last_choice(*lines):
        log = enter(table("Ann"), *lines)
        return review_of(coach_for(log), log.game.players[0]).choices[-1]

    assert last_choice("66661 4k").cost == 0
    assert last_choice("66661", "4k").best == Move("keep", keep=(6, 6, 6, 6))


def test_a_choice_costs_what_the_hint_said_it_gives_up(yacht):
    yacht("new Ann")
    yacht("throw 44426")
    gives_up = next(o["cost"] for o in yacht.json("hint")["options"] if o["keep"] == [2, 6])
    yacht("score 26+345 bs")
    (found,) = yacht.json("review")
    assert found["cost"] == gives_up > 1
    assert "keep 2 6 cost" in yacht("review").words


def test_start_and_luck_less_cost_is_the_total(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    for each in yacht.json("review"):
        assert each["start"] + each["luck"] - each["cost"] == pytest.approx(each["total"], abs=1e-9)
    assert "Not judged" in yacht("review Ann").words


@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-8], lambda d: d[:-1] + b"\x7f"])
def test_a_slow_solve_is_cached_and_a_damaged_cache_is_rebuilt(yacht, damage):
    yacht("new Ann --rules yacht-dice --set upper_bonus_at=3")
    first = yacht("hint --json")
    assert "done once" in first.err
    assert yacht("hint --json") == (0, first.out, "")
    (cached,) = (yacht.home / "cache").iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(damage(whole))
    assert yacht("hint --json") == first
    assert cached.read_bytes() == whole


def test_different_rules_never_share_a_cached_solve(yacht):
    def start(points):
        yacht(f"new Ann --rules yacht-dice --set upper_bonus_at=1 --set upper_bonus={points}")
        return yacht.json("hint")["options"][0]["expected"]

    assert start(20) - start(10) == pytest.approx(10, abs=0.01)


def test_a_hint_is_given_even_if_the_cache_cannot_be_written(yacht):
    yacht("new Ann --rules yacht-dice --set upper_bonus_at=3")
    (yacht.home / "cache").write_text("in the way")
    assert "could not be kept" in yacht("hint").err
