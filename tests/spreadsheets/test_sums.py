"""What a sheet says beside its boxes never changes a total or a winner unseen."""

import pytest

from tests.spreadsheets.sheets import BOB, GAME, LABELS, ZOE, as_card, as_list, changed, turned

UPPER = LABELS[:6]
YAHTZEE = [
    *UPPER,
    "3 of a kind",
    "4 of a kind",
    "Full House",
    "Small",
    "Large",
    "Yahtzee",
    "Chance",
]
ANN = [3, 6, 9, 12, 15, 18, 20, 22, 25, 30, 40, 0, 21]  # 63 + 35 + 158
CY = [2, 4, 6, 8, 10, 12, 17, 0, 25, 30, 0, 50, 19]  # 42 + 141
TOTALS = {"Ann": 256, "Cy": 183}
both_layouts = pytest.mark.parametrize("laid_out", [list, turned], ids=["card", "list"])


def pad(middle=(), end=()):
    rows = turned([["Player", *YAHTZEE], ["Ann", *ANN], ["Cy", *CY]])
    return [*rows[:7], *middle, *rows[7:], *end]


def yacht_card(middle=(), end=()):
    """Ann has 132 without a bonus, and Bob 146."""
    ann, bob = (
        [3, 6, 9, 12, 15, 18, 13, 0, 0, 30, 26, 0],
        [2, 6, 9, 12, 15, 18, 28, 0, 0, 30, 26, 0],
    )
    rows = turned([["Player", *LABELS], ["Ann", *ann], ["Bob", *bob]])
    return [*rows[:7], *middle, *rows[7:], *end]


@both_layouts
@pytest.mark.parametrize(
    ("middle", "end"),
    [
        ([["Bonus", 35, 0]], []),
        ([["Bonus", 35, 0]], [["Total", 167, 146]]),
        ([["Bonus", 98, 62]], []),
        ([["Bonus", "✓", ""]], []),
        ([["Sum", 98, 62]], []),
        ([], [["Total", 167, 146]]),
    ],
)
def test_a_bonus_that_the_rules_lack_is_refused_with_its_setting(sheet, laid_out, middle, end):
    rows = laid_out(yacht_card(middle, end))
    assert "use --set upper_bonus=35" in sheet.refusal(rows, "")
    assert sheet.totals(rows, "--set upper_bonus=35") == [{"Ann": 167, "Bob": 146}]
    assert sheet.notes == ""


@both_layouts
@pytest.mark.parametrize(
    ("middle", "end"),
    [
        ([["Sum", 98, 42]], []),
        ([["Bonus", 98, 42]], [["Total", 256, 183]]),
        ([["Sum", 63, 42], ["Bonus", 35, "-"], ["Sum", 98, 42]], [["Total", 158, 141]]),
        ([["Bonus", "yes", "no"]], [["Yahtzee bonus", "x", 0]]),
        ([["Bonus", 1, 0]], [["Result", 1, 0], ["Total", 256, 183]]),
        ([], [["Sum", 98, 42]]),
        ([], [["Result", "W", "L"]]),
        ([], [["Total", 221, 183], ["Bonus", 35, 0]]),
        ([], [["Total", 256, 183], ["Points", 3, 1]]),
    ],
)
def test_right_sums_in_any_form_get_no_note(sheet, laid_out, middle, end):
    assert sheet.totals(laid_out(pad(middle, end)), "--rules yahtzee") == [TOTALS]
    assert sheet.notes == ""


@pytest.mark.parametrize(
    ("middle", "end", "complaint"),
    [
        ([["Bonus", 50, 0]], [], "use --rules yahtzee --set upper_bonus=50"),
        ([["Bonus", 0, 0]], [], "gives Ann no upper bonus, but the yahtzee rules pay 35"),
        ([], [["Total", 221, 183]], "upper_bonus=0"),
        ([["Bonus", 35, 35]], [], "Ones to Sixes add up to 42, and it takes 63"),
        ([], [["Total", 256, 283]], "Cy's total is 100 more than the boxes make it"),
        ([], [["Total", 176, 183]], "which puts Ann first and not Cy"),
        ([], [["Extra", 0, 80]], '"Extra" is no box or bonus'),
        ([], [["Forfeit", -10, 0], ["Total", 246, 183]], '"Forfeit" is no box or bonus'),
        ([], [["Yahtzee bonus", 100, 0]], "Ann has no points in Yahtzee"),
        ([], [["Yahtzee bonus", 0, 50]], "--set extra_yacht=50"),
        ([], [["Place", 2, 1]], "puts Cy first, but the points put Ann first"),
        ([], [["Winner", "cy", ""]], "puts Cy first, but the points put Ann first"),
        ([], [["Tie-break", 2, 5]], "no tie-break"),
        ([["Rules: Kniffel"]], [], "give the rules with --rules"),
        ([["House rule: no jokers"]], [], "is not KEY=VALUE"),
    ],
)
def test_what_could_change_a_total_is_refused_with_its_cause(sheet, middle, end, complaint):
    assert complaint in sheet.refusal(pad(middle, end), "")


def test_a_figure_that_the_total_leaves_out_is_skipped(sheet):
    rows = pad(end=[["Shoe size", 38, 44], ["Total", 256, 183]])
    assert sheet.totals(rows, "--rules yahtzee") == [TOTALS]
    assert sheet.totals(pad(end=[["Notes", 38, 44], ["Wins", 12, 9]]), "") == [TOTALS]


@both_layouts
@pytest.mark.parametrize(("mark", "count"), [("x", 1), ("✓", 1), ("1", 1), ("✓ ✓", 2), ("2", 2)])
def test_a_tick_for_a_yahtzee_bonus_needs_the_total(sheet, laid_out, mark, count):
    bonus = ["Yahtzee bonus", "", mark]
    assert "could be a tick or a count" in sheet.refusal(laid_out(pad(end=[bonus])), "")
    total = 183 + 100 * count
    assert sheet.totals(laid_out(pad(end=[bonus, ["Total", 256, total]])), "")[0]["Cy"] == total
    assert "no total settles" in sheet.refusal(laid_out(pad(end=[bonus, ["Total", 256, 184]])), "")


def test_the_total_can_show_that_a_cross_is_a_zero(sheet):
    assert sheet.totals(pad(end=[["Yahtzee bonus", "x", "x"], ["Total", 256, 183]]), "") == [TOTALS]


def with_line(name, points):
    return turned([*(row[:-1] for row in as_list()), [name, *points]])


@both_layouts
@pytest.mark.parametrize("name", ["Best", "Par", "Mean", "Final", "Target", "Winner", "Total"])
def test_a_whole_card_under_a_heading_s_name_is_doubtful(sheet, laid_out, name):
    rows = laid_out(with_line(name, [0, 8, 6, 16, 15, 12, 26, 16, "", 30, 23, 50]))
    assert f'"{name}" may be a heading' in sheet.refusal(rows, "--rules classic --skip-refused")


@both_layouts
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Best", list(map(max, ZOE, BOB))),
        ("Total", [zoe + bob for zoe, bob in zip(ZOE, BOB, strict=True)]),
        ("Mean", [round((zoe + bob) / 2) for zoe, bob in zip(ZOE, BOB, strict=True)]),
        ("Par", [3, 6, 9, 12, 15, 18, *[""] * 6]),
        ("Max", [5, 10, 15, 20, 25, 30, 28, 30, 30, 30, 30, 50]),
    ],
)
def test_a_line_that_sums_up_the_others_is_no_player(sheet, laid_out, name, points):
    assert sheet.totals(laid_out(with_line(name, points))) == [GAME]


@both_layouts
@pytest.mark.parametrize("nothing", [0, "-", "x"])
def test_a_player_with_only_zeros_did_not_play(sheet, laid_out, nothing):
    assert sheet.totals(laid_out(with_line("Cy", [nothing] * 12))) == [GAME]
    assert "Cy has no points, and so did not play" in sheet.notes


def long_log(game_heading, games):
    labels = [label.lower().replace(" ", "_") for label in YAHTZEE]
    rows = [[game_heading, "player", "category", "score", "total"]]
    for game, cards in enumerate(games, start=1):
        for name, (points, bonus, extra, total) in cards.items():
            boxes = [*zip(labels, points, strict=True), ("upper_bonus", bonus)]
            rows += [[game, name, *box, total] for box in [*boxes, ("yahtzee_bonus", extra)]]
    return rows


@pytest.mark.parametrize("heading", ["game", "game_seq", "Game ID", "match_index"])
def test_another_program_s_log_with_bonus_rows(sheet, heading):
    ann, cy = (ANN, 35, 0, 256), (CY, 0, 100, 283)
    rows = long_log(
        heading, [{"Ann": ann, "Cy": cy}, {"Ann": cy, "Cy": ann, "Di": ([0] * 13, 0, 0, 0)}]
    )
    assert sheet.totals(rows, "") == [{"Ann": 256, "Cy": 283}, {"Ann": 283, "Cy": 256}]
    assert ("the boxes" in sheet.notes, "Di has no points" in sheet.notes) == (False, True)
    assert "upper_bonus=50" in sheet.refusal(long_log(heading, [{"Ann": (ANN, 50, 0, 271)}]), "")


@pytest.mark.parametrize(
    ("rows", "rules"),
    [
        (changed(as_card(), C9=20)[:-1], "calls"),
        (as_card(), "classic"),
        (pad(), "yahtzee"),
        (changed(yacht_card([["Bonus", 35, 0]]), B11=15), "yacht-dice"),
        (changed(yacht_card([["Bonus", 35, 0]]), B10=23), "yacht-dice"),
        (changed(yacht_card([["Bonus", 0, 0]]), B10=23), "classic"),
    ],
)
def test_the_only_rules_that_fit_are_used_and_the_confirmation_says_so(sheet, yacht, rows, rules):
    said = yacht(f"import {sheet.save(rows)}").words
    assert yacht.json()["rules"] == rules
    assert (f"those that fit it: {rules}." in said) == (rules != "calls")


def test_two_rule_sets_that_fit_are_left_to_the_user(sheet):
    complaint = sheet.refusal(changed(yacht_card(), B9=23), "--skip-refused")
    assert "fit the classic or yacht-dice rules" in complaint


def test_a_slip_is_named_under_the_rules_of_its_card(sheet):
    assert "Fours cannot pay 13 under the yahtzee rules" in sheet.refusal(changed(pad(), B5=13), "")


def test_a_log_with_ids_and_times_may_run_past_midnight(sheet):
    heading, *rows = long_log("game", [{"Ann": (ANN, 35, 0, 256), "Cy": (CY, 0, 0, 183)}])
    times = ["2026-01-02 23:50"] * 20 + ["2026-01-03 00:05"] * 10
    timed = [[time, len(row[1]), *row] for time, row in zip(times, rows, strict=True)]
    (game,) = sheet.imported([["timestamp", "player_id", *heading], *timed], "")
    assert (game["date"], game["players"], game["winners"]) == ("2026-01-02", [*TOTALS], ["Ann"])
    assert '"Ann" has "ones" twice' in sheet.refusal([heading, *rows, *rows], "")
