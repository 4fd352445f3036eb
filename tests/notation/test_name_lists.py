"""Several names at once, and names that may not be what was meant."""

import shlex

import pytest

from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.new_names import read_name_arguments, read_spoken_names
from scorekeeper.notation.transcripts import read_transcript
from tests.engine.refusing import refused
from tests.games import card, enter, refusal, suggestions, table
from tests.replaying import survives_export


@pytest.mark.parametrize("comma", "，、；،؛､")
def test_the_commas_of_other_scripts_part_names(comma):
    assert read_transcript(f"players: 小明{comma}小红, Ann").log.game.names == [
        "小明",
        "小红",
        "Ann",
    ]
    assert read_spoken_names(f"小明{comma}小红") == ["小明", "小红"]
    with pytest.raises(MalformedError, match="cannot hold a comma"):
        enter(table(), f"join 小明{comma}小红")


def test_they_part_settings_too():
    rules = read_transcript("set: yacht=1，calls=no\nplayers: Ann").log.game.rules
    assert (rules.yacht, rules.calls) == (1, False)


def test_they_end_a_name_in_a_line():
    log = enter(table("小明 小红"), "小红，44441 4s", "reseat 小红、小明")
    assert (log.game.names, card(log, "小红")["total"]) == (["小红", "小明"], 16)


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("Ann and Bob", "Ann|Bob"),
        ("ANN AND BOB", "ANN|BOB"),
        ("Ann & Bob + Cy", "Ann|Bob|Cy"),
        ("Mum, Dad, Lily and Sam", "Mum|Dad|Lily|Sam"),
        ("Mum, Dad, and Mary Lou", "Mum|Dad|Mary Lou"),
        ("Ann Bob　Cy", "Ann|Bob|Cy"),
        ("Andy, Sandra and Roland", "Andy|Sandra|Roland"),
        ('"Lily and Sam", Bob', "Lily and Sam|Bob"),
        ("“Mary Lou” and Bob", "Mary Lou|Bob"),
        ('Ann "Ace" Lee, R&B', 'Ann "Ace" Lee|R&B'),
    ],
)
def test_names_are_read_as_they_are_said(answer, names):
    assert read_spoken_names(answer) == names.split("|")


@pytest.mark.parametrize("answer", ["Mary Lou and Bob", "Ann Bob and Cy"])
def test_two_words_beside_an_and_are_not_guessed_at(answer):
    with refused("one_player_or_more", AmbiguousError):
        read_spoken_names(answer)


@pytest.mark.parametrize("versus", ["vs", "VS", "Vs.", "versus", "Against", "v", "v."])
@pytest.mark.parametrize(
    ("line", "teams"),
    [
        ("Ann and Bob {} Cy and Di", "Ann and Bob|Cy and Di"),
        ("Ann, Bob {} Cy, and Di", "Ann and Bob|Cy and Di"),
        ("Ann & Bob {} Cy", "Ann and Bob|Cy"),
        ("Ann Bob {} Cy Di", "Ann Bob|Cy Di"),
        ('"Mary Lou" und Bob {0} Cy {0} Di', "Mary Lou and Bob|Cy|Di"),
    ],
)
def test_teams_are_refused_with_the_way_to_quote_them(line, teams, versus):
    with refused("teams_need_quotes", AmbiguousError, word=versus) as asked:
        read_spoken_names(line.format(versus))
    with refused("teams_need_quotes", AmbiguousError, word=versus) as commanded:
        read_name_arguments(shlex.split(line.format(versus)))
    (answer,), (command,) = suggestions(asked.value), suggestions(commanded.value)
    assert command == f"new {answer}"
    assert read_spoken_names(answer) == read_name_arguments(shlex.split(answer)) == teams.split("|")


@pytest.mark.parametrize("command", ["new", "play"])
@pytest.mark.parametrize("versus", ["vs", "V"])
def test_the_line_for_teams_is_taken_in_a_shell_and_at_the_prompt(yacht, command, versus):
    (line,) = suggestions(yacht.refuses(f"{command} Ann and Bob {versus} Cy and Di"))
    assert line == 'new "Ann and Bob", "Cy and Di"'
    yacht(*shlex.split(line))
    yacht.enter(line)
    assert [game["players"] for game in yacht.json("games")] == [["Ann and Bob", "Cy and Di"]] * 2


@pytest.mark.parametrize(
    ("line", "names"),
    [
        *((f"Ann {each} Bob", "Ann|Bob") for each in ("vs", "VERSUS", "v", ", vs.", ", against,")),
        ("Ann vs Bob vs Cy", "Ann|Bob|Cy"),
        ('"Ann and Bob" vs "Mary Lou"', "Ann and Bob|Mary Lou"),
        ('"Us vs Them", "Otto v. Berg"', "Us vs Them|Otto v. Berg"),
        ("Ann V Bob", "Ann|V|Bob"),
        ("u v w", "u|v|w"),
        ("Ann, v, Bob", "Ann|v|Bob"),
        ("John V. Smith, Bob", "John V. Smith|Bob"),
    ],
)
def test_versus_parts_single_players_and_an_initial_does_not(line, names):
    assert read_spoken_names(line) == read_name_arguments(shlex.split(line)) == names.split("|")


def test_and_is_no_player_in_a_shell_or_after_new_at_the_prompt(yacht):
    yacht("new Ann and Bob")
    yacht.enter("new Mum, Dad, Lily and Sam", "new 小明，小红", 'new "Lily and Sam" & Bob')
    assert [game["players"] for game in yacht.json("games")] == [
        ["Ann", "Bob"],
        ["Mum", "Dad", "Lily", "Sam"],
        ["小明", "小红"],
        ["Lily and Sam", "Bob"],
    ]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        *((each.split(), "Ann|Bob") for each in ("Ann, Bob", "Ann,Bob", "Ann , Bob", "Ann; Bob")),
        (["Ann, Bob"], "Ann|Bob"),
        (["Mary", "Lou,", "O'Brien", "and", "Cy"], "Mary Lou|O'Brien|Cy"),
        (["Lily and Sam,", "Bob"], "Lily and Sam|Bob"),
        (["小明，小红"], "小明|小红"),
    ],
)
def test_commas_part_names_in_a_shell(yacht, arguments, names):
    yacht("new", *arguments)
    assert yacht.json("games")[0]["players"] == names.split("|")


@pytest.mark.parametrize(
    ("line", "names", "event"),
    [
        ("new Dee Eve --event 'Spring League'", "Dee|Eve", "Spring League"),
        ("new Dee Eve --event='Spring League'", "Dee|Eve", "Spring League"),
        ("new Dee, Eve --event ‘Spring League’", "Dee|Eve", "Spring League"),
        ("new O'Brien D'Arcy --event 'Dee's Cup'", "O'Brien|D'Arcy", "Dee's Cup"),
        ("new 'Mary O'Brien' 'Jo Ann'", "Mary O'Brien|Jo Ann", None),
        ("new 'Lily and Sam', Bob", "Lily and Sam|Bob", None),
        ("join 'Mary Lou'", "Ann|Mary Lou", None),
        ('rename Ann to "Mary Lou"', "Mary Lou", None),
    ],
)
def test_quotes_hold_words_together_at_the_prompt(yacht, line, names, event):
    yacht("play Ann", stdin=line)
    game = yacht.json("games")[-1]
    assert (game["players"], game["event"]) == (names.split("|"), event)


def test_a_name_that_has_quotes_of_its_own_survives_export():
    log = enter(table(), "join '\"Ace\"'")
    assert log.game.names[-1] == '"Ace"'
    survives_export(log)


def test_a_transcript_keeps_a_name_with_and_in_it_and_says_so():
    transcript = read_transcript("players: Mum, Lily and Sam\njoin Cy & Di")
    assert transcript.log.game.names == ["Mum", "Lily and Sam", "Cy & Di"]
    assert ["as one player" in note for note in transcript.notes] == [True, True]


def test_a_transcript_says_how_to_bring_back_a_player_whose_name_was_only_begun():
    (note,) = read_transcript("players: Ann, Bob\nleave bo\njoin bo").notes
    assert "line 3" in note
    assert note.endswith("join Bob.")


@pytest.mark.parametrize("link", ["to", "TO", "as", "into", "->", "→", "="])
def test_the_word_before_a_new_name_is_no_part_of_it_unless_a_comma_says_so(link):
    assert enter(table(), f"rename Ann {link} Annie").game.names == ["Annie", "Bob"]
    log = enter(table(), f"rename Ann, {link} Annie")
    assert log.game.names == [f"{link} Annie", "Bob"]
    survives_export(log)


def test_a_rename_that_stops_at_to_is_refused():
    assert refusal("rename Ann to").reason.code == "line_usage_rename"
