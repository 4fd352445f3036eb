import pytest

from scorekeeper.engine.summary import summarise
from tests.engine.refusing import refused
from tests.games import card, enter, full_rounds, places, table, tied

UP_TO_SIXES = ["11123 1s", "22234 2s", "33345 3s", "44456 4s", "55561 5s"]  # 45 points


def test_equal_totals_share_a_place_and_the_next_is_skipped():
    log = enter(table("Ann Bob Cy Di"), "11111 ch", "22222 ch", "22222 ch", "66666 ch")
    assert list(places(log).items()) == [("Di", 1), ("Bob", 2), ("Cy", 2), ("Ann", 4)]


def test_without_a_tie_break_the_win_is_shared():
    summary = summarise(tied(rules="classic").game)
    assert (summary["status"], summary["winners"]) == ("finished", ["Ann", "Bob"])


def test_a_tie_for_first_waits_for_one_die_each():
    log = enter(tied(), "tiebreak Bob 6")
    summary = summarise(log.game)
    assert (summary["status"], summary["waiting"], summary["winners"]) == ("tiebreak", ["Ann"], [])
    with refused("no_die_owed", player="Bob", owing=["Ann"]):
        enter(log, "tiebreak Bob 1")
    with refused("only_tie_break_left", players=["Ann"]):
        enter(log, "Ann 12345")


def test_only_the_highest_throw_again_and_all_losers_share_second():
    log = enter(tied("Ann Bob Cy Di"), "fix Di choice --dice 11111", "tiebreak Ann 5 Bob 2 Cy 5")
    assert summarise(log.game)["waiting"] == ["Ann", "Cy"]
    enter(log, "tiebreak Ann 1 Cy 1", "Ann 1", "3")
    assert places(log) == {"Cy": 1, "Ann": 2, "Bob": 2, "Di": 4}
    assert card(log, "Cy")["tiebreak"] == [5, 1, 3]
    assert card(log, "Cy")["total"] == card(log, "Bob")["total"]


def test_a_tie_break_goes_on_for_up_to_100_throws_a_player():
    log, twin = (enter(tied(), *["tiebreak Ann 3 Bob 3"] * 99, "Bob 4", "1") for _ in range(2))
    assert places(log) == {"Bob": 1, "Ann": 2}
    assert card(log, "Ann")["tiebreak"] == [3] * 99 + [1]
    assert log.game == twin.game != enter(twin, "undo", "2").game


@pytest.mark.parametrize(
    "lines", [["Ann 3", "Bob 3", "3"], ["tiebreak Ann 3 Bob 3 Ann 3"], ["3", "3", "Bob 3"]]
)
def test_a_101st_tie_break_throw_is_refused_by_the_limit(lines):
    log = enter(tied(), *["tiebreak Ann 3 Bob 3"] * 99, *lines[:-1])
    with refused("line_tie_break_limit", most=100):
        enter(log, lines[-1])


def test_a_tie_below_first_needs_no_tie_break():
    log = enter(tied("Ann Bob Cy"), "fix Cy choice --dice 66666")
    assert summarise(log.game)["winners"] == ["Cy"]


def test_a_tie_break_combines_with_turn_order():
    log = enter(tied(rules="classic", tie_break=True), "tiebreak Bob 6 Ann 1")
    assert summarise(log.game)["winners"] == ["Bob"]


@pytest.mark.parametrize(("ones", "bonus"), [("11223", 0), ("11123", 35)])
def test_the_bonus_comes_at_63_and_not_at_62(ones, bonus):
    log = enter(table("Ann", "yacht-dice"), f"{ones} 1s", *UP_TO_SIXES[1:], "66612 6s")
    assert card(log, "Ann")["bonus"] == bonus
    assert card(log, "Ann")["total"] == 60 + ones.count("1") + bonus


@pytest.mark.parametrize(("ones", "total"), [("11223", 62 + 18), ("11123", 63 + 18 + 35)])
def test_the_bonus_is_counted_before_doubling_and_never_doubles(ones, total):
    log = enter(table("Ann", upper_bonus=35), f"{ones} 1s", *UP_TO_SIXES[1:], "call 6s", "66612 6s")
    assert card(log, "Ann")["total"] == total


def test_the_bonus_follows_undo_and_fix():
    log = enter(table("Ann", "yacht-dice"), *UP_TO_SIXES, "66612 6s")
    bonuses = [
        card(enter(log, line), "Ann")["bonus"]
        for line in ("undo", "redo", "fix Ann 1s --dice 11223", "undo", "fix Ann 6s --to choice")
    ]
    assert bonuses == [0, 35, 0, 35, 0]


def test_a_solo_game_ends_without_a_tie_break():
    assert summarise(enter(table("Ann"), *full_rounds("Ann")).game)["status"] == "finished"
