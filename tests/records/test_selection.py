"""Dates and events on games, and choosing games by them."""

import json

import pytest

from tests.records.seasons import add_game, numbers


@pytest.fixture
def season(yacht):
    add_game(yacht, "--date 2025-12-31", Ann=30, Bob=5)
    add_game(yacht, "--date 2026-01-01 --event Cabin", Ann=20, Bob=25)
    add_game(yacht, "--date 2026-01-31 --event cabin", Ann=10, Cy=15)
    add_game(yacht, "--date 2026-02-01", Bob=12, Cy=11)
    return yacht


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--all", [1, 2, 3, 4]),
        ("--since 2026-01-31", [3, 4]),
        ("--until 2026-01-01", [1, 2]),
        ("--since 2026-01 --until 2026-01", [2, 3]),
        ("--until 2025", [1]),
        ("--event CABIN", [2, 3]),
        ("--event Cabin --since 2.1.2026", [3]),
        ("--games 3-999999999,1", [1, 3, 4]),
    ],
)
def test_every_command_takes_the_same_games(season, options, expected):
    assert numbers(season, options) == expected
    assert season.json(f"tally {options}")["games"] == expected
    assert sum(record["games"] for record in season.json(f"stats {options}")) == 2 * len(expected)
    exported = json.loads(season(f"export --format json {options}").out)
    assert [game["game"] for game in exported] == expected


@pytest.mark.parametrize("command", ["games", "stats", "tally", "export"])
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--since 01/02/2026", "could be 2026-01-02 or 2026-02-01"),
        ("--until soon", '"soon" is not a date'),
        ("--since 2026 --until 2025", "is after --until"),
        ("--games 2,x", "such as 2-5,8"),
        ("--games 4-2", "write 2-4"),
        ("--games 2,9", "There is no game 9"),
        ("--all --event Cabin", "--all is every game"),
    ],
)
def test_a_bad_selection_is_refused(season, command, options, complaint):
    assert complaint in season.refuses(f"{command} {options}")


def test_an_unknown_event_gets_a_suggestion(season):
    result = season("games --event Cabn --json")
    assert (result.out, 'did you mean "cabin"?' in result.err) == ("[]\n", True)
    assert "No game is in that selection" in season.refuses("tally --event Cabn")
    assert "No finished game is in that selection" in season("stats --since 2030").out


def filing(yacht):
    game = yacht.json("games")[-1]
    return game["date"], game["event"]


def test_a_new_game_takes_a_date_and_an_event_and_a_rematch_keeps_the_event(yacht):
    yacht("new Ann Bob")
    today = filing(yacht)[0]
    assert filing(yacht) == (today, None)
    for command in ("new", "play"):
        yacht(command, "Ann", "--date", "18 Dec 2020", "--event", " Lake  week ")
        assert filing(yacht) == ("2020-12-18", "Lake week")
    yacht("rematch")
    assert filing(yacht) == (today, "Lake week")
    assert "Lake week" in yacht("games", columns=100).out


@pytest.mark.parametrize("event", ["", "x" * 81, "League #3", "a\x1b[2J"])
def test_a_bad_event_starts_no_game(yacht, event):
    assert yacht.refuses("new", "Ann", "--event", event)
    assert yacht.saves() == {}


def test_edit_changes_only_what_it_is_told_to(season):
    season("play Ann Bob --event Lake", stdin="44441 4s\n12345\nundo")
    before = season.json()
    assert "Game 5 is dated 2026-03-04, under Lake.\n" in season("edit --date 2026-03-04").out
    season("edit --no-event")
    assert (filing(season), season.json()) == (("2026-03-04", None), before)
    season("redo")
    season("edit 1-2,4 --event League")
    assert numbers(season, "--event league") == [1, 2, 4]
    assert "Say what to change" in season.refuses("edit")
    assert "There is no game 9" in season.refuses("edit 1,9 --event Other")


@pytest.mark.parametrize(
    "header",
    [
        "event: Cabin\nplayers: Ann",
        "players: Ann\nEvent: Cabin",
        "Event: Cabin\nOur third night\nplayers: Ann",
    ],
)
def test_a_transcript_s_event_is_kept_and_exported(yacht, header):
    yacht("import -", stdin=header)
    assert filing(yacht)[1] == "Cabin"
    assert "\nevent: Cabin\n" in yacht("export").out


def test_below_the_players_line_a_name_outranks_a_header_key(yacht):
    yacht("import -", stdin="event: Cabin\nplayers: Event, Date\nEvent: 44441 4s\ndate: ch 9")
    assert filing(yacht)[1] == "Cabin"
    assert (yacht.player("Event")["total"], yacht.player("Date")["total"]) == (16, 9)
