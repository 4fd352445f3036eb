"""Which offers the live prompt adds to a refusal, and which of them comes first."""

import pytest


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("12366 / 45 / ss", [30, 0, 0]),
        ("12366 / 45 ss", [30, 0, 0]),
        ("calls ss / 12366 / 45 / done", [60, 0, 0]),
        ("44466 / 61 / sixes", [18, 0, 0]),
        ("44426 / 41 / choice", [17, 0, 0]),
    ],
)
def test_a_missing_keep_is_the_one_that_suits_the_box(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("12345 / ss / Ann 12344 / 44412 / fours", [30, 12, 0]),
        ("12345 / ss / Ann calls 6s / 66612 / done", [30, 36, 0]),
        ("12345 / ss / Ann 55512 5s", [30, 15, 0]),
        ("edit --rules classic / 12345 / ss / Ann 55512 5s", [30, 15, 0]),
    ],
)
def test_a_wrong_name_is_first_offered_to_the_player_who_is_up(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_the_same_box_again_is_first_offered_as_its_fix(typist):
    typist.type("44421 fours", "Ann 44441 fours", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / calls fives / 55123 / done", [16, 20, 0]),
        ("44426 / 44416 / 44412 / calls fives / 55123 / done", [12, 20, 0]),
        ("calls fours / 44412 / calls fives / 55123 / done", [24, 20, 0]),
        ("44412 / calls fives / 55123 / 55124 / 55126 / done", [12, 20, 0]),
        ("44412 / calls fours / 44441 / done", [32, 0, 0]),
    ],
)
def test_a_call_after_a_throw_follows_a_forgotten_box_or_is_late(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(("mend", "total"), [("mend", 16), ("mend Ann choice", 21)])
def test_throws_that_went_to_an_early_caller_go_back_to_their_player(typist, mend, total):
    typist.type("bob calls sixes", "44123", "keep 44", "415", "44445", "fours")
    typist.type("b 66123", "66124", "66612", "done", mend)
    assert (typist.totals, typist.unsaved) == ([total, 36, 0], [])
    assert [len(player.turns[0].throws) for player in typist.game.players[:2]] == [3, 3]


def test_a_whole_turn_that_lacks_its_name_takes_none_of_the_callers_throws(typist):
    typist.type("bob calls sixes", "66612", "44415 fours", "b done", "mend")
    assert (typist.totals, typist.unsaved) == ([12, 36, 0], [])


def test_the_offer_that_lets_the_waiting_lines_in_comes_first(typist):
    typist.type("44426", "44441", "44442", "44412")
    assert typist.held.open.refusal.advice[0].line == "fix Ann 44412"
    typist.type("44413", "44415", "fours", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 12, 0], [])
