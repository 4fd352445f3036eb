"""Typing a card, and the boxes of the other cards."""

import pytest

from scorekeeper.cli.completion import complete
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.rule_sets import read_rules, read_toml, with_assignments
from scorekeeper.notation.transcripts import read_transcript
from tests import naive
from tests.games import card, enter, refusal, table
from tests.running import EXAMPLES

WITHOUT_CHOICE = [box for box in naive.BOXES if box != "choice"]
UPPER_IN_TOML = ", ".join(f'"{box}"' for box in naive.UPPER)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        ("little_straight", "Sm Straight, S. Straight, SM. STRAIGHT, SmStr, Little Straight"),
        ("big_straight", "LgStraight, Lg. Straight, Lrg Straight, B. Straight, Large Straight"),
        ("four_of_a_kind", "4ofKind, 4 of Kind, 4 Kind, FourOfAKind, 4-of-a-kind, Four of Kind"),
        ("full_house", "FullHouse, F. House"),
        ("yacht", "Yatzy, YAHTZEE, Yacht, Kniffel"),
        ("choice", "Chance, Choice"),
    ],
)
def test_spellings_from_score_pads_work_on_every_card(rules, key, spellings):
    for spelling in spellings.split(", "):
        log = enter(table("Ann Sam", rules), f"Ann 12345 {spelling}")
        assert list(card(log, "Ann")["boxes"]) == [key]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_boxs_printed_name_key_and_first_short_form_always_work(rules):
    for box in rules.card:
        for text in (box.name, box.key, box.short_forms[0]):
            assert read_box(text, rules.card) is box


@pytest.mark.parametrize(
    ("line", "box", "points"),
    [
        ("33345 3k", "three_of_a_kind", 9),
        ("3 3 3 4 5 3 of a kind", "three_of_a_kind", 9),
        ("3oak 9", "three_of_a_kind", 9),
        ("33455 pair", "one_pair", 10),
        ("33455 1p", "one_pair", 10),
        ("33455 1 pair", "one_pair", 10),
        ("3 3 5 5 1 pair", "one_pair", 10),
        ("3 3 5 5 2 pair", "one_pair", 10),
        ("pair 2", "one_pair", 2),
        ("8 pair", "one_pair", 8),
        ("33455 2p", "two_pairs", 16),
        ("3 3 4 5 5 2 pairs", "two_pairs", 16),
        ("2 pair 33455", "two_pairs", 16),
        ("16 2 pairs", "two_pairs", 16),
        ("33455 two pair", "two_pairs", 16),
        ("23456 ls", "big_straight", 20),
        ("23456 L. Straight", "big_straight", 20),
    ],
)
def test_lines_on_the_yatzy_card(line, box, points):
    boxes = card(enter(table("Ann", "yatzy"), line), "Ann")["boxes"]
    assert {key: turn["points"] for key, turn in boxes.items()} == {box: points}


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("yatzy", "33455 two"),
        ("yatzy", "33455 pairs"),
        ("yahtzee", "33345 three"),
        ("classic", "12345 L. Straight"),
        ("calls", "s straight 12345"),
    ],
)
def test_what_could_be_two_things_is_refused(rules, line):
    with pytest.raises(AmbiguousError):
        enter(table("Ann Sam", rules), line)


def test_only_boxes_on_the_card_compete_for_a_prefix():
    assert read_box("three", RULE_SETS["calls"].card).key == "threes"
    assert read_box("two", RULE_SETS["yahtzee"].card).key == "twos"


def test_a_pads_spelling_takes_no_line_from_a_player_whose_name_it_starts():
    log = enter(table("Ann Yatzyqueen"), "yatzy 44441")
    assert card(log, "Yatzyqueen")["throws"] == [[1, 4, 4, 4, 4]]


@pytest.mark.parametrize(
    "line",
    ["33345 three of a kind", "3k 33345", "Ann 3oak 9", "call 3k", "fix Ann 4s to 3 of a kind"],
)
def test_a_box_that_is_not_on_the_card_is_refused_with_the_rules_that_have_it(line):
    reason = refusal(f"44441 4s / {line}", "Ann").reason
    assert (reason.code, reason.values["rules"]) == ("line_box_elsewhere", ["yahtzee", "yatzy"])


def test_tab_completes_the_names_on_the_card():
    game = table("Ann", "yahtzee").game
    assert complete("Ann 12345 sm", game).options == ["small_straight"]


@pytest.mark.parametrize(
    ("values", "boxes"),
    [
        (["+three_of_a_kind"], [*naive.BOXES, "three_of_a_kind"]),
        (["-choice"], WITHOUT_CHOICE),
        (["+3k", "- Chance"], [*WITHOUT_CHOICE, "three_of_a_kind"]),
        (["+Three of a Kind, -choice"], [*WITHOUT_CHOICE, "three_of_a_kind"]),
        (["-choice +1p+2p"], [*WITHOUT_CHOICE, "one_pair", "two_pairs"]),
        (["-choice,+choice"], [*WITHOUT_CHOICE, "choice"]),
        (["1s,2s,3s,4s,5s,6s,full house"], [*naive.UPPER, "full_house"]),
        ([" ".join(naive.UPPER)], naive.UPPER),
        ([str(naive.YATZY["boxes"])], naive.YATZY["boxes"]),
    ],
)
def test_a_card_is_set_whole_or_by_its_changes(values, boxes):
    assignments = [f"boxes={value}" for value in values]
    assert with_assignments(RULE_SETS["calls"], assignments).settings["boxes"] == boxes
    header = [f"set: {each}, yacht=7" for each in assignments]
    rules = read_transcript("\n".join([*header, "players: Ann"])).log.game.rules
    assert (rules.settings["boxes"], rules.yacht) == (boxes, 7)


@pytest.mark.parametrize(
    "listed",
    [
        f'[{UPPER_IN_TOML}, "Small Straight"]',
        f'[\n  {UPPER_IN_TOML},  # upper\n  "little_straight",\n]',
        f"[{UPPER_IN_TOML.upper()},\n  “ss”]",
    ],
)
def test_a_rules_file_gives_the_whole_list(listed):
    assert read_toml(f"boxes = {listed}").boxes == (*naive.UPPER, "little_straight")


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ('["choice", "yacht"]', "leave out ones, twos"),
        ("[]", "leave out ones, twos"),
        ('"-threes"', "leave out threes"),
        (f'["choice", {UPPER_IN_TOML}]', "must start with Ones to Sixes"),
        (f'[{UPPER_IN_TOML}, "choice", "chance"]', "choice twice"),
        ('"+yacht"', "yacht twice"),
        ('"+castle"', '"castle", which is not a box'),
        ('"+thre_of_a_kind"', "may be three_of_a_kind mistyped"),
        ('"+straight"', "could be little_straight or big_straight"),
        ('"-pair"', "cannot remove one_pair"),
        ('"choice, +pair"', "either the whole card"),
        ("13", '"13" is not one'),
        ('[["ones"]]', "a list or a table is not one"),
    ],
)
def test_a_bad_card_is_refused_with_the_key_and_what_is_allowed(value, problem):
    with pytest.raises(MalformedError, match=f"^boxes .*{problem}.* any of one_pair, two_pairs"):
        read_toml(f"boxes = {value}")


def test_a_joker_needs_a_yacht_box_but_settings_may_come_in_any_order(yacht):
    complaint = yacht.refuses("new Ann --rules yahtzee --set boxes=-yacht")
    assert "joker must be none, not forced, on a card with no Yacht box" in complaint
    yacht("new Ann --rules yahtzee --set boxes=-yacht --set joker=none")
    assert "bonus of 100" not in yacht("rules").words
    assert yacht("replay - --json", stdin=yacht("export").out).code == 0
    transcript = "rules: yahtzee\nset: boxes=-yacht\nplayers: Ann"
    assert "line 2" in yacht.refuses("replay -", stdin=transcript)


@pytest.mark.parametrize("title", ["Game: Yahtzee", "Joker: the rematch", "Boxes: Day two"])
def test_a_title_may_name_the_games_own_rules_or_open_like_a_setting(title):
    transcript = read_transcript(f"{title}\nrules: yahtzee\nplayers: Ann")
    assert transcript.log.game.rules == RULE_SETS["yahtzee"]
    assert "skipped as a title" in transcript.notes[0]


@pytest.mark.parametrize("line", ["joker: forced", "extra_yacht = 100", "boxes=+3k", "rules yatzy"])
def test_a_setting_above_the_header_is_refused(line):
    with pytest.raises(MalformedError, match="line 1"):
        read_transcript(f"{line}\nplayers: Ann")


def test_the_kniffel_file_is_the_yahtzee_card_without_extras():
    rules = read_rules("kniffel.toml", EXAMPLES)
    assert rules == RULE_SETS["yahtzee"].changed(name="Kniffel", joker="none", extra_yacht=0)
