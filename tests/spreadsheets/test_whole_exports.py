"""Every export comes back as the same game, and never as a second one."""

import errno
import json
import random
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import status
from scorekeeper.errors import IllegalError
from scorekeeper.records.results import result_of
from scorekeeper.store.documents import Filing, encode
from scorekeeper.store.folder import Folder
from tests.games import (
    TRICKY_NAMES,
    full_rounds,
    play_randomly,
    random_entry,
    rule_sets,
    seeds,
)
from tests.naive import BOXES
from tests.running import Yacht

ENDINGS = ("txt", "csv", "xlsx")
NAMES = [*TRICKY_NAMES, "A_x0041_B", "'=x", "''May 5", "Best", "Total", "Box", "Game 2", "Left"]
EVENTS = [None, "=Cabin", "'=x", "May 5", "Ones", "a; b, c", "Date: 2020-01-01", "_x000D_"]


def tied_table(log, rng):
    """Everyone throws the same, so that the tie-break is reached, with players leaving in it."""
    for box in log.game.rules.card:
        for seat in log.game.seated:
            log.enter(events.Scored(seat, Throw([1, 2, 3, 4, 6]), box))
    for _ in range(rng.randint(0, 25)):
        seat = rng.randrange(len(log.game.players))
        die = events.TieBreak(((seat, rng.randint(4, 6)),))
        with suppress(IllegalError):
            back = events.Joined(log.game.players[seat].name)
            log.enter(rng.choice([events.Left(seat), back, die, die, die]))
    return log


@st.composite
def games(draw):
    rules, rng = draw(rule_sets), draw(seeds)
    if rng.random() < 0.3:
        rules = rules.changed(name=rng.choice(["Ours; yacht=1", "=Harbour"]))
    if rng.random() < 0.2:
        rules = rules.changed(max_players=rng.randint(2, 3))
    log = Log(new_game(rules, rng.sample(NAMES, rng.randint(1, min(rules.max_players, 4)))))
    if rng.random() < 0.25:
        return tied_table(log, rng), rng
    return play_randomly(log, rng, tries=rng.choice([0, 30, 150, 5000, 5000, 5000])), rng


def outcome(yacht, with_dice=False):
    """All that an export keeps of the only game."""
    game = yacht.json()
    for player in game["players"]:
        del player["call"], player["throws"], player["kept"]
        for box in [] if with_dice else player["boxes"].values():
            del box["dice"]
        if player["left"] or any(each["left"] for each in game["players"]):
            del player["tiebreak"]  # only who won is sure, once some who threw have left
    del game["waiting"]
    return game, yacht.json("games")


def mend(yacht, rng):
    with Folder(yacht.home).holding(1) as held:
        saved, held.is_edited = held.saved, True
        for _ in range(rng.randint(1, 30)):
            with suppress(IllegalError):
                saved.log.enter(random_entry(rng, saved.game, upsets=1))
    for edit in rng.sample(["--date 2020-02-02", "--event Lake", "--set upper_bonus=7"], 2):
        yacht.attempt(f"edit {edit}")


@settings(max_examples=settings().max_examples // 3)
@given(games())
def test_any_game_comes_back_the_same_and_only_once(drawn):
    log, rng = drawn
    with tempfile.TemporaryDirectory() as folder:
        home = Yacht(Path(folder, "home"))
        Folder(home.home).add(encode(Filing(date(2026, 12, 18), rng.choice(EVENTS)), log))
        files = [Path(folder, f"game.{ending}") for ending in ENDINGS]
        others = [Yacht(Path(folder, ending)) for ending in ENDINGS]
        expected = outcome(home)
        for file, other in zip(files, others, strict=True):
            home("export", "-o", file)
            other("import", file)
            assert outcome(other) == expected, file.name
            back = json.loads(other("replay - --json", stdin=other("export").out).out)
            assert {**back, "game": 1} == other.json()
        if status(log.game) == "playing":
            return
        for file, other in zip(files, others, strict=True):
            mend(other, rng)
            before = other.saves()
            assert "already game 1" in other("import", file).words
            assert other.saves() == before
        mend(home, rng)
        for file in files:
            home.attempt("import", file)
        assert list(home.saves()) == ["1.json"]


THREE = "Ann Bob Cy"
ALL_BUT_LAST = [*full_rounds(THREE, BOXES[:-1]), "fix Bob choice 66666", "fix Ann choice 55555"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("", [*ALL_BUT_LAST, "Bob 12346 yacht", "leave Bob", *full_rounds("Ann Cy", ["yacht"])]),
        ("", [*ALL_BUT_LAST, "leave Bob", *full_rounds("Ann Cy", ["yacht"])]),
        ("", [*full_rounds(THREE), "tiebreak Ann 5 Bob 5 Cy 2", "tiebreak Ann 3", "leave Bob"]),
        ("", [*full_rounds(THREE), "tiebreak Bob 6", "leave Bob", "tiebreak Ann 3 Cy 2"]),
        (
            "",
            [
                *full_rounds(THREE),
                "leave Bob",
                "tiebreak Ann 3 Cy 3",
                "join Bob",
                "tiebreak Ann 5 Cy 2",
            ],
        ),
        (
            "--set max_players=3",
            [
                *(*full_rounds(THREE, BOXES[:2]), "leave Bob", "join Di"),
                *(*full_rounds("Di", BOXES[:2]), *full_rounds("Ann Cy Di", BOXES[2:])),
                "fix Ann choice 66666",
            ],
        ),
        (
            "--set upper_bonus=35 --set upper_bonus_at=40",
            [
                *full_rounds(THREE),
                "fix Ann sixes 66666",
                "fix Bob yacht 11111",
                "fix Bob choice 11111",
            ],
        ),
    ],
    ids=[
        "full card",
        "last round",
        "left after",
        "left before",
        "came back",
        "seat taken",
        "house bonus",
    ],
)
def test_leavers_tie_breaks_and_house_rules_keep_their_winner(
    yacht, tmp_path, ending, options, lines
):
    yacht(f"play {THREE} --date 2026-12-01 --event Cabin {options}", stdin="\n".join(lines))
    file, other = tmp_path / f"game.{ending}", Yacht(tmp_path / "other")
    yacht("export", "-o", file)
    assert other("import", file).err == ""
    assert other.json()["winners"] == ["Ann"]
    assert outcome(other, ending != "xlsx") == outcome(yacht, ending != "xlsx")
    assert [it["tiebreak"] for it in other.json()["players"]] == [
        it["tiebreak"] for it in yacht.json()["players"]
    ]
    assert "already game 1" in yacht("import", file).words
    other("edit --set extra_yacht=51")
    assert other.json()["winners"] == ["Ann"]


def test_our_csv_may_be_sorted(yacht):
    yacht(f"play {THREE}", stdin="\n".join([*full_rounds(THREE), "tiebreak Ann 1 Bob 2 Cy 3"]))
    heading, *rows = yacht("export --format csv").out.splitlines()
    random.Random(1).shuffle(rows)
    back = yacht("replay - --json", stdin="\n".join([heading, *rows])).out
    assert {**json.loads(back), "game": 1} == yacht.json()


def test_without_its_left_column_a_short_card_is_refused_and_nobody_is_taken_to_have_left(yacht):
    lines = [*ALL_BUT_LAST, "leave Bob", *full_rounds("Ann Cy", ["yacht"])]
    yacht(f"play {THREE} --date 2026-01-01", stdin="\n".join(lines))
    rows = yacht("export --format csv").out.splitlines()
    old = "\n".join(",".join(row.split(",")[:8]) for row in rows)
    yacht("delete 1 --yes")
    assert "(Bob): Yacht is empty" in yacht.refuses("import -", stdin=old)
    yacht("import - --blank open", stdin=old)
    yacht("leave Bob")
    assert yacht.json()["winners"] == ["Ann"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_evening_past_midnight_and_merged_names_give_the_same_tally(yacht, tmp_path, ending):
    other = Yacht(tmp_path / "other")
    filings = [Filing(date(2026, 12, 18), None, False), Filing(date(2026, 12, 19), None, True)]
    for filing, totals in zip(
        filings, [{"Bob": 200, "Ann": 90}, {"Bobby": 100, "Ann": 110}], strict=True
    ):
        Folder(yacht.home).add(encode(filing, Log(result_of(list(totals.items()), DEFAULT_RULES))))
    yacht("merge Bobby Bob")
    for number in (1, 2):
        yacht("export", "--game", number, "-o", tmp_path / f"{number}.{ending}")
        other("import", tmp_path / f"{number}.{ending}")
    assert len(yacht.json("tally")["games"]) == 2
    assert other.json("tally") == yacht.json("tally")


@pytest.mark.parametrize(
    ("lose", "cause"),
    [
        (lambda rows: rows[:-1], "is empty"),
        (lambda rows: [*rows[:5], *rows[6:]], "is empty"),
        (lambda rows: [row for row in rows if ",Bob," not in row], "Seat 2 is not in its place"),
    ],
)
def test_our_csv_that_has_lost_rows_is_refused(yacht, lose, cause):
    yacht(f"play {THREE} --rules classic", stdin="\n".join(full_rounds(THREE)))
    rows = yacht("export --format csv").out.splitlines()
    assert cause in yacht.refuses("replay -", stdin="\n".join(lose(rows)))


def test_an_accent_that_is_decomposed_in_one_row_is_the_same_event(yacht):
    yacht("play Ann Bob --event Masigoé", stdin="44441 4s\n12345 ss")
    text = yacht("export --format csv").out.replace("é", "e\u0301", 1)
    assert "already game 1" in yacht("import -", stdin=text).words


def test_a_card_that_is_added_to_our_workbook_without_a_place_is_refused(yacht, tmp_path):
    yacht("result Ann 200 Bob 100")
    yacht("export", "-o", file := tmp_path / "game.xlsx")
    workbook = load_workbook(file)
    for row in workbook["Cards"].iter_rows(max_col=4):
        row[3].value = {"Player": "Best", "Total": 200}.get(row[0].value)
    workbook.save(file)
    assert "each card has a name and a place" in yacht.refuses("replay", file)


def test_a_workbook_with_no_room_to_be_built_is_refused_with_the_cause(yacht, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    yacht("result Ann 200 Bob 100")
    monkeypatch.setattr("openpyxl.worksheet._writer.NamedTemporaryFile", fail)
    assert "temporary files" in yacht.refuses("export", "-o", yacht.home.parent / "k.xlsx")
