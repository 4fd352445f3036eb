"""Turns entered by their points, without dice."""

import csv
import io
from itertools import product

import pytest
from hypothesis import given

from scorekeeper.engine.apply import apply
from scorekeeper.engine.events import Fixed, Scored
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import IllegalError, YachtError
from tests.engine.refusing import refused
from tests.games import BOX, card, enter, full_rounds, rule_sets, seeds, suggestions, table
from tests.naive import BOXES, naive_score
from tests.replaying import survives_export

EVERY_THROW = {tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5)}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_box_takes_exactly_the_points_that_some_dice_pay(rules):
    game = table("Ann", rules).game
    for box in game.rules.card:
        taken = set()
        for points in range(-1, 102):
            try:
                apply(game, Scored(0, None, box, points))
            except IllegalError:
                continue
            taken.add(points)
        assert taken == {naive_score(dice, box.key, game.rules.settings) for dice in EVERY_THROW}


@pytest.mark.parametrize(
    ("lines", "dice", "called", "points"),
    [
        (["6s 12"], [], False, 12),
        (["scratch 6s"], [], False, 0),
        (["6s* 12"], [], True, 24),
        (["6s 24*"], [], True, 24),
        (["6s*", "score 18"], [], True, 36),
        (["6s*", "score 24*"], [], True, 24),
        (["6s*", "score 36"], [], True, 36),
        (["6s 30"], [6] * 5, False, 30),
        (["6s*", "6s* 12"], [], True, 24),
        (["6s*", "scratch"], [], True, 0),
        (["66123 6s*"], [1, 2, 3, 6, 6], True, 24),
        (["6s*", "61123", "66123 6s*"], [1, 2, 3, 6, 6], True, 24),
        (["66123", "6s 12"], [1, 2, 3, 6, 6], False, 12),
        (["66123", "6s 18"], [], False, 18),
        (["66123", "11111", "6s 12"], [], False, 12),
        (["11111", "22222", "66123", "6s 12"], [1, 2, 3, 6, 6], False, 12),
        (["6s*", "timeup", "score 24*"], [], True, 24),
    ],
)
def test_what_the_box_then_holds(lines, dice, called, points):
    found = card(enter(table("Ann"), *lines), "Ann")["boxes"]
    assert found == {"sixes": {"dice": dice, "called": called, "points": points}}


@pytest.mark.parametrize(
    ("lines", "code", "values"),
    [
        (["11111", "22222", "66123", "6s 18"], "last_throw_pays_otherwise", {"pays": 12}),
        (["timeup", "6s 12"], "box_after_time", {}),
        (["timeup", "66123 6s*"], "call_after_time", {}),
        ([*full_rounds("Ann", BOXES[:11]), "yacht* 50"], "last_box_not_callable", {}),
    ],
)
def test_a_refusal_names_its_cause(lines, code, values):
    log = enter(table("Ann"), *lines[:-1])
    with refused(code, **values):
        enter(log, lines[-1])


@pytest.mark.parametrize(
    ("event", "code", "values"),
    [
        (Scored(0, None, BOX["choice"], 0), "cannot_pay", {"possible": tuple(range(5, 31))}),
        (Fixed(0, BOX["fours"], points=13), "cannot_pay", {"possible": (0, 4, 8, 12, 16, 20)}),
        (Scored(0, None, None, 12), "box_needed", {}),
    ],
)
def test_the_engine_checks_points_whatever_the_reader_lets_through(event, code, values):
    log = enter(table("Ann"), "4s 8")
    with refused(code, **values):
        log.enter(event)


@pytest.mark.parametrize(
    "lines",
    [
        ["4s 13"],
        ["1234 ss"],
        ["fh 10"],
        ["6s 25*"],
        ["scratch choice"],
        ["score 12"],
        ["6s*", "12"],
    ],
)
def test_a_number_that_is_no_score_in_a_named_box_is_refused(lines):
    log = enter(table("Ann"), *lines[:-1])
    with pytest.raises(YachtError):
        enter(log, lines[-1])


@pytest.mark.parametrize(("line", "totals"), [("6s 36", [36]), ("bs", [30, 0, 0])])
def test_a_refusal_offers_the_points_that_may_be_meant(line, totals):
    with pytest.raises(YachtError) as raised:
        enter(table("Ann"), line)
    logs = [enter(table("Ann"), offered) for offered in suggestions(raised.value)]
    assert [card(log, "Ann")["total"] for log in logs] == totals


def test_a_starred_line_is_refused_where_there_are_no_calls():
    with refused("no_calls"):
        enter(table("Ann", "classic"), "66123 6s*")


def test_a_whole_called_turn_is_one_step():
    log = enter(table(), "66123 6s*", "undo")
    assert log.game == log.start


@given(rule_sets, seeds)
def test_a_game_entered_by_points_has_the_totals_of_the_same_game_by_dice(rules, rng):
    names = ["Ann", "Bob", "Cy"][: rules.max_players]
    by_dice, by_points = (table(names, rules.base, **rules.settings) for _ in range(2))
    boxes = {name: rng.sample(rules.boxes, rules.rounds) for name in names}
    for index, name in product(range(rules.rounds), names):
        box, dice = boxes[name][index], rng.choices(rng.choice([range(1, 7), (5, 6)]), k=5)
        has_yacht_rules = rules.extra_yacht or rules.joker != "none"
        if has_yacht_rules and len(set(dice)) == 1 and "yacht" in boxes[name][:index]:
            dice[0] = dice[0] % 6 + 1  # a joker and the Yacht bonus need their dice
        paid = naive_score(dice, box, rules.settings)
        if rules.calls and index < rules.rounds - 1 and rng.random() < 0.3:
            enter(by_dice, f"{name} call {box}")
            forms = [[f"{box}* {paid}"], [f"{box} {2 * paid}*"], [f"{box}*", f"score {2 * paid}*"]]
        else:
            forms = [[f"{box} {paid}"], [f"scores {paid} in {box}"]]
        enter(by_dice, f"{name} {''.join(map(str, dice))} {box}")
        enter(by_points, *(f"{name} {line}" for line in rng.choice(forms)))
    for name, key in product(names, ("total", "bonus", "place")):
        assert card(by_points, name)[key] == card(by_dice, name)[key]
    survives_export(by_points)


def test_every_report_copes_with_unknown_dice_and_invents_none(yacht):
    rest = [box for box in BOXES if box not in ("sixes", "choice", "yacht")]
    lines = ["61123", "6s 12", "ch* 20", "yacht 50", *(f"scratch {box}" for box in rest)]
    yacht("play Ann", stdin="\n".join(lines))
    assert [box["dice"] for box in yacht.player("Ann")["boxes"].values()] == [[]] * 12
    assert "1 Ann 11236 unknown Sixes 12 12" in yacht("log").words
    assert yacht("export --format html").out.count(">dice unknown<") == 12
    rows = list(csv.DictReader(io.StringIO(yacht("export --format csv").out)))
    assert ({row["dice"] for row in rows}, rows[1]["points"]) == ({""}, "40")
    (record,) = yacht.json("stats Ann")
    assert [record[key] for key in ("best", "yachts", "calls_hit", "call_points")] == [
        102,
        1,
        1,
        20,
    ]
    assert "12 turns with dice unknown" in yacht("review").words
    (review,) = yacht.json("review")
    assert {choice["dice"] for choice in review["choices"]} == {None}
    assert review["start"] + review["luck"] - review["cost"] == pytest.approx(102)
