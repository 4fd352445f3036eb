import pytest
from hypothesis import given

from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import YachtError
from scorekeeper.notation.rule_sets import read_rules, read_toml, with_assignments, write_toml
from tests.games import rule_sets

CLEAN = 'base = "classic"\ncalls = true\nfour_of_a_kind = "matching"\nyacht = 100\n'
EXPECTED = RULE_SETS["classic"].changed(calls=True, four_of_a_kind="matching", yacht=100)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.upper().encode(),
        CLEAN.title().replace("_", "-").encode(),
        CLEAN.replace(' "', "\xa0“").replace('"', "”").encode("cp1252"),
    ],
)
def test_a_rules_file_as_people_save_it_reads_like_a_clean_one(data, tmp_path):
    (tmp_path / "ours.toml").write_bytes(data)
    assert read_rules("ours.toml", tmp_path) == EXPECTED


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("yatch = 50", "did you mean yacht"),
        ('yacht = "50"', "yacht must be a whole number from 0 to 1000"),
        ("yacht = true", "yacht must be a whole number"),
        ("yacht = 1.5", "yacht must be a whole number"),
        ("yacht = -1", "yacht must be a whole number from 0"),
        ("yacht = 1000000", "yacht must be a whole number from 0 to 1000"),
        ("calls = 1", "calls must be true or false"),
        ('order = "clockwise"', "order must be any or seats"),
        ("order = seats", "not TOML.*takes any or seats"),
        ("max_players = 101", "from 1 to 100"),
        ('base = "modern"', "base: .*calls, classic, yacht-dice, yahtzee and yatzy"),
        ("name = 5", "name must be text"),
        ('name = ""', "name must be text"),
        ("yacht = 5\nYACHT = 6", "given twice"),
        ("[rules]\nyacht = 5", '"rules" is not a setting'),
    ],
)
def test_a_bad_rules_file_is_refused_with_the_file_key_and_allowed_values(
    text, complaint, tmp_path
):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(YachtError, match=f"ours.toml: .*{complaint}"):
        read_rules("ours.toml", tmp_path)


@given(rule_sets)
def test_a_printed_rules_file_reads_back_the_same(rules):
    for each in (rules, rules.changed(name='Zoë\'s "own" \\ rules')):
        assert read_toml(write_toml(each)) == each


def test_changed_settings_show_in_the_label_and_unchanged_ones_do_not():
    calls = RULE_SETS["calls"]
    assert with_assignments(calls, ["yacht=50"]).label == "calls"
    assert (
        with_assignments(calls, ["Tie-Break = NO"]).label == "calls (house rules: tie_break=false)"
    )
