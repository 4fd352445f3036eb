"""What people and scripts are told about chances, and about playing to win."""

import re
from html import unescape

import pytest

from tests.coach.coaches import late_lines
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES


def test_chances_are_in_seat_order_and_add_up(close):
    ann, bob, cy = close.json("chances")
    assert [(each["name"], each["total"], each["most"]) for each in (ann, bob, cy)] == [
        ("Ann", 154, 154 + 2 * 28 + 10),
        ("Bob", 183, 183 + 2 * 10 + 5),
        ("Cy", 59, 59 + 2 * 24 + 20),
    ]
    assert ann["chance"] + bob["chance"] == pytest.approx(1)
    assert (cy["chance"], cy["reach"], cy["exact"]) == (0, None, True)
    assert [each["reach"] for each in close.json("chances --target 183")][1:] == [1, 0]


def test_words_say_who_can_no_longer_win_or_be_caught(close):
    shown = close("chances").words
    assert "Cy can no longer win." in shown
    assert "caught" not in shown
    close("score Ann 12346 fh")
    assert "Bob can no longer be caught. Ann and Cy can no longer win." in close("chances").words


def test_a_long_shot_is_neither_0_nor_100(yacht):
    yacht("new Ann Bob")
    yacht.enter(*late_lines({"Ann": "yacht sixes", "Bob": "yacht ones"}))
    yacht.enter("fix Bob fh 66655", "fix Bob bs 23456", "fix Bob ss 12345")
    ann, bob = (each["chance"] for each in yacht.json("chances"))
    assert 0 < ann < 0.01 and 0.99 < bob < 1
    yacht("fix Bob 4k 66661")  # now only a called Yacht will do, which is not best for the average
    shown = yacht("chances").words
    assert "<0.01%" in shown and ">99.99%" in shown and "no longer" not in shown
    assert "Ann can still win, but only if somebody does not play for the average" in shown
    best = yacht.json("hint --win")["options"][0]
    assert (best["action"], best["category"], best["chance"] > 0) == ("call", "yacht", True)


def test_an_estimate_is_marked_and_later_chances_are_exact(yacht):
    yacht("new Ann Bob --rules yacht-dice")
    early = yacht.json("chances")[0]
    assert (early["exact"], 0 < early["margin"] < 0.02) == (False, True)
    shown = yacht("chances").words
    assert "about 50%" in shown and "An estimate, with a margin of 1.2 percentage points" in shown
    assert "from round 5" in yacht.refuses("hint --win")
    yacht.enter(*full_rounds("Ann Bob", BOXES[:4]))
    assert yacht.json("chances")[0]["exact"]


def test_a_hint_to_win_says_how_it_differs_from_the_best_for_the_average(close):
    assert "also the best for the average" in close("hint --win").words
    close("throw 44425")
    usual, best = (close.json(hint)["options"][0] for hint in ("hint", "hint --win"))
    assert (usual["keep"], best["keep"]) == ([4, 4, 4, 5], [2])
    assert best["cost"] == pytest.approx(usual["expected"] - best["expected"], abs=1e-5)
    assert "chance" not in usual
    assert (
        "differs from the best move for the average, keep 4 4 4 5. It gives up 0.79 points on "
        "average, and lifts the chance from 0.22% to 0.76%, by 0.54 percentage points."
    ) in close("hint --win").words


def test_a_hint_to_win_follows_a_call(close):
    before = close.json("hint --win")["options"]
    close("call Ann twos")
    (made,) = close.json("hint --win")["options"]
    foreseen = next(each for each in before if each["category"] == "twos")
    assert made["chance"] == pytest.approx(foreseen["chance"])


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("Cy --win", "Cy can no longer win"),
        ("--target 221", "Ann can no longer reach 221"),
        ("--target 154", "Ann can be sure to reach 154"),
    ],
)
def test_where_the_goal_is_settled_moves_are_ranked_by_their_average(close, arguments, verdict):
    assert verdict in close(f"hint {arguments}").words
    averages = [each["expected"] for each in close.json(f"hint {arguments}")["options"]]
    assert averages == sorted(averages, reverse=True)


def test_a_lone_player_is_pointed_to_a_target(yacht):
    yacht("new Ann")
    assert "Try hint --target" in yacht("hint --win").words
    assert "nobody to beat" in yacht("chances").words


@pytest.mark.parametrize("arguments", ["hint --win --target 9", "chances --target -1"])
def test_a_goal_that_makes_no_sense_is_wrong_usage(close, arguments):
    assert close.attempt(arguments).code == 2


def test_a_hint_says_what_a_keep_is_aiming_for(yacht):
    yacht("new Ann")
    yacht("throw 44426")
    shown = yacht("hint").words
    assert "aiming for" in shown
    assert "1 keep 4 4 4, for Four of a Kind or Yacht 200.53 best" in shown


def test_damaged_spreads_are_worked_out_again(close):
    first = close.json("chances")
    (cached,) = (close.home / "cache").glob("spreads*")
    whole = cached.read_bytes()
    cached.write_bytes(whole[:-12] + bytes(12))
    assert close.json("chances") == first
    assert cached.read_bytes() == whole


def test_the_sheet_has_chances_only_if_asked(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    assert "Chances to win" not in yacht("export --format html").out
    sheet = unescape(yacht("export --chances").out)
    assert "In round 12, Bob scored 30 in Big Straight." in sheet
    by_round = re.findall(r"<title>Zoë: (.*%)</title>", sheet)[0].split(", ")
    assert (len(by_round), by_round[-2:]) == (12, ["68%", "50%"])
    assert "ends before the tie-break" in sheet
    assert "html" in yacht.attempt("export --chances --format csv").err


def test_the_chart_has_the_chances_as_they_stood(close):
    now = [f"{each['chance']:.0%}" for each in close.json("chances")]
    sheet = close("export --chances").out
    assert [
        re.search(rf"<title>{who}: .*?(\d+%)<", sheet)[1] for who in ("Ann", "Bob", "Cy")
    ] == now


@pytest.mark.parametrize(
    ("example", "why"), [("solo-game.txt", "nobody to beat"), ("paper-card.csv", "which round")]
)
def test_a_game_with_no_story_still_gets_its_sheet(yacht, example, why):
    yacht("import", EXAMPLES / example)
    result = yacht("export --chances")
    assert why in result.err
    assert result.out == yacht("export --format html").out


def test_a_review_of_a_selection_gives_the_cost_a_game_and_its_trend(yacht):
    yacht("new Ann --date 2020-01-01")
    yacht.enter(*full_rounds("Ann", dice="66666"))
    yacht("import", EXAMPLES / "solo-game.txt")
    yacht("new Ann")
    costs = [yacht.json(f"review --game {number}")[0]["cost"] for number in (1, 2)]
    (ann,) = yacht.json("review --all")
    assert (ann["games"], ann["trend"]) == (2, None)
    assert [ann["earlier"], ann["later"], ann["cost"]] == pytest.approx([*costs, sum(costs) / 2])
    assert "None yet" in yacht("review Ann --all").words
    for day in (22, 23):
        yacht("import", EXAMPLES / "solo-game.txt", f"--date=2026-12-{day}", "--twins=add")
    assert yacht.json("review --all")[0]["trend"] == "falling"
    assert "Improving" in yacht("review Ann --all").words
    yacht("edit 1 --date 2026-12-29")
    assert yacht.json("review --all")[0]["trend"] == "rising"
    assert "Slipping" in yacht("review --all").words
    assert "No player" in yacht.refuses("review Zed --all")
