from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.events import Joined, Left, Renamed
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import YachtError
from scorekeeper.notation.filing import read_date
from scorekeeper.notation.headers import HEADER_KEYS
from scorekeeper.notation.names import read_name
from scorekeeper.notation.text_files import decode
from scorekeeper.notation.transcripts import read_transcript, write_transcript
from scorekeeper.notation.words import SYNONYMS, VERBS
from tests.games import card, enter, play_randomly, played_logs, seeds, table, tied
from tests.running import flags_of

DAY = date(2026, 12, 18)
CLEAN = """\
rules: classic
set: yacht=60
date: 2026-12-18
players: Zoë, Mary Ann, O'Brien
Zoë 44444 yacht
Mary Ann 44426
Mary Ann 444+41 fours   # 16 points
O'Brien 22333 full house
"""


def outcome(transcript):
    game = transcript.log.game
    return transcript.date, game.rules, [player._replace(name="") for player in game.players]


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(each)
            for each in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252")
        ),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", " \t\n\n  ")),
        *(CLEAN.replace(" ", space).encode() for space in ("\xa0", "   ")),
        *(CLEAN.replace(", ", between).encode() for between in (";", "\t")),
        CLEAN.upper().encode(),
        CLEAN.replace("O'Brien 2", "O’Brien 2").encode("cp1252"),
        CLEAN.replace(": ", " :").replace("=", " = ").encode(),
        "\n".join([*CLEAN.split("\n")[3::-1], *CLEAN.split("\n")[4:]]).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    assert outcome(read_transcript(decode(data, "file").text)) == outcome(read_transcript(CLEAN))


@pytest.mark.parametrize("padding", ["", " "])
def test_a_stray_zero_byte_is_not_taken_for_utf_16(padding):
    with pytest.raises(YachtError, match="not plain text"):
        decode(f"players: Ann\nAnn 44441 4s\0{padding}".encode(), "file")


@pytest.mark.parametrize(
    "title",
    ["Friday at the harbour", "Yacht", "Game night: 18 Dec", "=====", "Date night", "Place: Ely"],
)
def test_a_title_is_skipped_with_a_note(title):
    transcript = read_transcript(f"{title}\n\n{CLEAN}", "night.txt")
    assert outcome(transcript) == outcome(read_transcript(CLEAN))
    assert transcript.notes == [
        f'night.txt, line 1: "{title}" is above the header, so it was skipped as a title.'
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-18", "18 Dec 2026", "Dec 18, 2026", "18.12.2026", "18/12/2026", "12/18/2026"),
        *("Friday 18th December 2026", "2026/12/18", "18-DEC-2026", "2026-12-18T20:00:00"),
    ],
)
def test_dates_are_read_as_people_write_them(text):
    assert read_date(text) == DAY


@pytest.mark.parametrize("text", ["01.02.2026", "Sun. 1. 2. 2026", "1.2.2026.", "1 Feb. 2026"])
def test_a_dotted_date_has_its_day_first(text):
    assert read_date(text) == date(2026, 2, 1)


@pytest.mark.parametrize(
    "text", ["Fri. 01/02/2026", "01/02/2026.", "Sat. 1-2-2026", "01.02/2026", "1/2/2026 8:00 p.m."]
)
def test_a_dot_that_does_not_part_the_numbers_settles_nothing(text):
    with pytest.raises(YachtError, match="could be 2026-01-02 or 2026-02-01"):
        read_date(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("date: 01/02/2026\nplayers: Ann", "line 1.*\n.*2026-01-02 or 2026-02-01"),
        ("date: 31 Feb 2026\nplayers: Ann", "not a date"),
        ("date: 18/12/26\nplayers: Ann", "four-digit year"),
        ("rule: classic\nplayers: Ann", "line 1.*\n.*did you mean rules:"),
        ("players: Ann\nrule: classic", "line 2.*\n.*did you mean rules:"),
        ("date: 2026-12-18\nrule: classic\nplayers: Ann", "line 2.*\n.*did you mean rules:"),
        ("rules classic\nplayers: Ann", "did you mean rules:"),
        ("rules = classic\nplayers: Ann", "did you mean rules:"),
        ("yacht=100\nplayers: Ann", "set: yacht=VALUE"),
        ("player: Ann", "line 1.*\nDid you mean players:"),
        ("rules: clasic\nplayers: Ann", "Did you mean classic"),
        ("set: yacht=lots\nplayers: Ann", "line 1.*\nyacht must be"),
        ("Ann 44441 4s\nplayers: Ann", "looks like an entry"),
        ("Ann 4444 4s\nplayers: Ann", "looks like an entry"),
        ("rules: calls\nAnn 44441 4s\nplayers: Ann", "looks like an entry"),
        ("rules: calls\nAnn fours 12\nplayers: Ann", "looks like an entry"),
        ("Game: Yahtzee\nplayers: Ann", "write rules: yahtzee"),
        ("Classic\nplayers: Ann", "write rules: classic"),
        ("players: Ann\nplayers: Bob", "one game"),
        ("players: Ann\n44441 4s\nrules: classic", "line 3.*\n.*above its entries"),
        ("players: Ann, ann", "already in this game"),
        ("players:", "at least one player"),
        ("players: Ann\n\n# note\nAnn 44447 4s", 'night.txt, line 4: "Ann 44447 4s"\nA die shows'),
        ("game,date,round,player\n1,2026-12-18,1,Ann", "looks like a CSV"),
        ('{"players": []}', "looks like JSON"),
        ("", "is empty"),
        ("players: Ann\n#" + "x" * 1000, "line 2.*\n.*1,000 characters"),
        ("players: Ann" + "\n" * 2**20, "1 MB"),
        (
            "rules: classic\nplayers: " + ",".join(f"P{n}" for n in range(101)),
            "at most 100 players",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_in_doubt_is_refused_by_cause(text, complaint):
    with pytest.raises(YachtError, match=complaint):
        read_transcript(text, "night.txt")


def test_any_line_that_changes_a_game_works_in_a_transcript():
    lines = "44441 4s|undo|redo|join Cy|rename Cy Di|leave Bob|timeup|66666|fix Ann 4s --called"
    log = read_transcript("players: Ann, Bob\n" + lines.replace("|", "\n")).log
    assert (card(log, "Ann")["total"], card(log, "Di")["total"]) == (32, 50)


def test_a_name_with_a_colon_is_not_taken_for_a_misspelt_header():
    log = read_transcript("players: Ann\njoin Players: Bob\nleave Players: Bob").log
    assert card(log, "Players: Bob")["left"]


@given(played_logs())
def test_export_then_import_gives_the_same_game(log):
    transcript = read_transcript(write_transcript(log, DAY))
    assert (transcript.log.game, transcript.date) == (log.game, DAY)
    assert [note for note in transcript.notes if "is seated as" not in note] == []


def allowed_name(text):
    with suppress(YachtError):
        return read_name(text)


name_parts = st.characters() | st.sampled_from(
    [
        *VERBS,
        *SYNONYMS,
        "yacht",
        *HEADER_KEYS,
        *flags_of("fix"),
        *':：=-+[ &"',
        " ",
        "Ann",
        "4",
        "44441",
        "fours",
        "of",
    ]
)
any_names = st.lists(name_parts, min_size=1, max_size=4).map("".join).map(allowed_name).filter(bool)


@given(st.lists(any_names, min_size=4, max_size=4, unique_by=name_key), seeds)
def test_export_then_import_holds_for_any_allowed_names(names, rng):
    log = table(names[:2])
    for event in (Joined(names[2]), Renamed(0, names[3]), Left(1), Joined(names[1])):
        log.enter(event)
    play_randomly(log, rng, tries=150)
    assert read_transcript(write_transcript(log, DAY)).log.game == log.game


def test_a_player_whose_name_is_a_verb_for_a_new_name_can_have_a_starred_figure():
    log = enter(table(["Add", "Bob"]), "Add choice 44*", "yacht add R2")
    assert (log.game.names, log.game.players[0].turns[0].points) == (["Add", "Bob", "R2"], 44)


def test_an_export_ends_a_name_with_a_comma_where_it_would_run_into_the_next_word():
    log = enter(table(["Ann", "Ann call"]), "Ann, call 6s")
    transcript = write_transcript(log, DAY)
    assert transcript.endswith("Ann, call, sixes\n")
    assert read_transcript(transcript).log.game == log.game


def test_an_export_has_corrections_as_the_lines_they_were_and_nothing_undone():
    log = enter(table("Anne Bob"), "44426", "444+41 5s", "Bob 12345 ss", "undo")
    enter(log, "fix Anne 5s --to 4s --dice 44442 --called", "rename Anne Ann")
    assert write_transcript(log, DAY).split("\n") == [
        *("rules: calls", "date: 2026-12-18", "players: Anne, Bob", "", "# Round 1"),
        *("Anne 24446", "Anne 444+14 fives   # 0 points"),
        *("fix Anne fives --dice 24444 --to fours --called", "rename Anne Ann", ""),
    ]


def test_an_export_has_tie_break_dice_that_were_set_aside_and_the_fix_that_did_it():
    log = enter(tied("Ann Bob Cy"), "tiebreak Ann 6 Bob 2 Cy 1", "fix Cy ch --dice 11111", "Bob 3")
    transcript = write_transcript(log, DAY)
    assert transcript.endswith("tiebreak Cy 1\nfix Cy choice --dice 11111\ntiebreak Bob 3\n")
    assert read_transcript(transcript).log.game == log.game


def test_a_fix_to_a_turn_that_the_timer_placed_is_exported():
    log = enter(table("Ann"), "44441", "timeup", "fix Ann choice --to 4s")
    assert write_transcript(log, DAY).endswith("timeup\nfix Ann choice --to fours\n")
