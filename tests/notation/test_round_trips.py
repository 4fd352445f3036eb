"""Whatever we export, at any size within the limits, imports as the same game."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.log import Log
from scorekeeper.engine.seats import name_key, new_game
from scorekeeper.engine.standings import owing_a_die
from scorekeeper.errors import YachtError
from scorekeeper.notation import transcripts
from scorekeeper.notation.names import LONGEST_NAME
from scorekeeper.notation.table_lines import MOST_TIE_BREAK_THROWS
from scorekeeper.notation.text_files import LARGEST_FILE
from scorekeeper.store.documents import Filing, encode
from scorekeeper.store.folder import Folder
from tests.compatibility.frozen import GROWTH
from tests.games import CARD, enter, play_randomly, rule_sets, seeds, table, tied
from tests.notation.test_transcripts import any_names
from tests.replaying import DAY, survives_export

# One letter each: plain, of four bytes, and of three and four code points.
LETTERS = ["a", "𠮷", *(unicodedata.normalize("NFD", each) for each in "한ᾯ")]


def longest_names(letter, count=100):
    """They differ only at the very end."""
    return [f"{letter * (LONGEST_NAME - 2)}{seat:02}" for seat in range(count)]


name_lists = st.builds(
    lambda odd, letter, count: [*odd, *longest_names(letter, count)][:100],
    st.lists(any_names, min_size=1, max_size=4, unique_by=name_key),
    st.sampled_from(LETTERS),
    st.sampled_from([0, 8, 30, 100]),
)


@settings(max_examples=settings().max_examples // 3)
@given(rule_sets, any_names, name_lists, seeds, st.sampled_from([0, 100, 1500]))
def test_any_game_of_any_size(rules, rules_name, names, rng, tries):
    log = Log(new_game(rules.changed(name=rules_name, max_players=100), names))
    log.enter(events.Reseated(tuple(rng.sample(range(len(names)), len(names)))))
    survives_export(play_randomly(log, rng, tries))


def test_the_longest_game_goes_out_and_comes_back_through_the_commands(yacht, tmp_path):
    """100 players with the longest names, and a call and three throws in every turn."""
    log = table(longest_names(LETTERS[-1]), max_players=100)
    for box in CARD:
        for seat in range(100):
            call = [] if box is CARD[-1] else [events.Called(seat, box)]
            throws = [events.Threw(seat, Throw((1, 2, 3, 4, face))) for face in (1, 2, 3)]
            for event in [*call, *throws, events.Scored(seat, box=box)]:
                log.enter(event)
    log.enter(events.TieBreak(tuple((seat, 6) for seat in owing_a_die(log.game))))
    Folder(yacht.home).add(encode(Filing(DAY), log))
    yacht("export", "-o", tmp_path / "long.txt")
    yacht("delete 1 --yes")
    yacht("import", tmp_path / "long.txt")
    assert (tmp_path / "long.txt").stat().st_size > LARGEST_FILE
    assert Folder(yacht.home).load(2).game == log.game


def test_the_longest_tie_break():
    survives_export(enter(tied(), *["tiebreak Ann 3 Bob 3"] * MOST_TIE_BREAK_THROWS))


@pytest.mark.parametrize("name", ["小明，小红", "Ann、Bob", "date：x", "Lily and Sam", "and"])
def test_a_name_that_an_earlier_release_allowed(name):
    log = table([name, "Cy"])
    for event in (events.Threw(0, Throw((1, 2, 3, 4, 5))), events.Left(0), events.Joined(name)):
        log.enter(event)
    log.enter(events.Renamed(1, f"{name}2"))
    survives_export(log)


def test_a_turn_given_to_a_player_with_a_flag_in_their_name():
    log = enter(table(["Ann", "Bo --dice"]), "44441 4s")
    log.enter(events.Fixed(0, log.game.players[0].turns[0].box, owner=1))
    survives_export(log)


def test_a_transcript_that_import_would_refuse_is_not_written(monkeypatch):
    monkeypatch.setattr(transcripts, "LARGEST_FILE", 10)
    monkeypatch.setattr(transcripts, "LARGEST_EXPORT", 20)
    with pytest.raises(YachtError, match="copy its saved file"):
        transcripts.write_transcript(table(), DAY)


def test_an_older_tie_break_past_the_limit_is_exported_with_a_note_and_its_save_imports(yacht):
    assert "cannot be imported" in yacht("export", "--game=2", "--home", GROWTH).err
    yacht("import", GROWTH / "games/2.json")
    assert len(yacht.json()["players"][0]["tiebreak"]) > MOST_TIE_BREAK_THROWS
