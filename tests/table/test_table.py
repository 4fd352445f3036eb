"""A game through the table alone, as a front end with no terminal would play it."""

import json
import subprocess
import sys

import pytest

from scorekeeper.engine import events
from scorekeeper.engine.boxes import BOXES
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.log import Travel
from scorekeeper.engine.summary import summarise
from scorekeeper.engine.time_limit import period_to_time
from scorekeeper.errors import AmbiguousError
from scorekeeper.notation.refusals import Refusal
from scorekeeper.reasons import Reason
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import SCOREKEEPER, Author
from scorekeeper.table.stale_input import StaleInputError
from scorekeeper.table.table import Entered, RepeatError, Table
from tests import naive
from tests.table.tables import new_table


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path)


def standings(table):
    return summarise(table.load().game)


def totals(table):
    return {each["name"]: each["total"] for each in standings(table)["players"]}


def test_a_whole_game_with_a_call_a_slip_the_bell_and_a_tie_break(table, capsys):
    ann, bob, feed = (
        Author("Ann", frozenset(["ann"])),
        Author("Bob", frozenset(["bob"])),
        table.feed(),
    )
    table.clock.obey("on")
    assert table.clock.reading(table.load().game).phase == "waiting"
    assert table.preview("Ann 66123 6s*").changes.made[0].after.players[0].turns[0].points == 24
    assert totals(table) == {"Ann": 0, "Bob": 0}
    for line in ("Ann call 6s", "Ann 66123", "Ann keep 66", "Ann 612"):
        assert table.submit(line, ann).author == ann
    assert table.clock.reading(table.load().game).phase == "running"
    table.submit(events.Called(1, BOXES["sixes"]), bob)
    table.submit("Bob 66661", bob)
    seen = table.load().log
    table.call_time(period_to_time(seen.game), seen)
    assert totals(table) == {"Ann": 36, "Bob": 48}
    table.submit("fix Bob 6s 66612", bob)
    others = [box for box in naive.BOXES if box != "sixes"]
    for box in others:
        for author in (bob, ann):
            assert isinstance(table.submit(f"{author.name} 22333 {box}", author), Entered)
    level = 36 + sum(naive.naive_score((2, 2, 3, 3, 3), box, naive.CALLS) for box in others)
    assert totals(table) == {"Ann": level, "Bob": level}
    assert standings(table)["status"] == "tiebreak"
    table.submit("2", ann)
    table.submit("Bob 5", bob)
    assert standings(table)["winners"] == ["Bob"]
    assert len(feed.news().changes.made) == table.load().log.position == 32
    assert capsys.readouterr() == ("", "")


def test_a_refusal_and_its_advice_are_data_and_nothing_is_saved(table):
    refusal = table.submit("Ann 4 fours")
    assert refusal.kind is AmbiguousError
    assert [each.entry.points for each in refusal.advice] == [4, 16]
    assert refusal.advice[1].command == "yacht score Ann fours 16"
    assert table.load().log.position == 0
    table.submit(refusal.advice[1].entry)
    assert totals(table)["Ann"] == 16


@pytest.mark.parametrize(
    "line",
    [
        *("Bob 12345", "12345", "undo", "undo Bob", "fix Ann 4s to Bob"),
        *("leave Bob", "reseat b a", "join Cy", "timeup"),
    ],
)
def test_an_author_enters_only_for_their_own_players(table, line):
    table.submit("Ann 44441 4s")
    table.submit("Bob 66123")
    ann = Author("Ann's phone", frozenset(["ann"]))
    reason = Reason("concerns_another", author=ann.name, player="Bob")
    assert table.preview(line, ann).text == str(reason)
    assert table.submit(line, ann).reason == reason
    assert isinstance(table.submit(line), Entered)


def test_an_author_is_advised_only_what_they_may_enter(table):
    table.submit("Bob 11123 1s")
    assert [each.line for each in table.submit("fix 11124").advice] == ["fix Bob ones 11124"]
    assert table.submit("fix 11124", Author("Ann", frozenset(["ann"]))).advice == ()


def test_a_player_keeps_their_id_when_seats_change(table):
    table.submit("reseat Bob Ann")
    assert [(it.name, it.id) for it in table.load().game.players] == [
        ("Bob", "bob"),
        ("Ann", "ann"),
    ]


@pytest.mark.parametrize(
    "entry",
    [
        *map(events.Joined, ["", "a\nb", "44441", "Cy, Di", " Cy"]),
        events.Renamed(0, " "),
        events.TieBreak(()),
        events.Scored(0, Throw([4] * 5), BOXES["fours"], points=20),
        events.Scored(0, box=BOXES["fours"], points=12.0),
        events.Scored(0, box=BOXES["fours"], points=12, called=1),
        Travel("undo", 0),
        Travel("redo", -1),
    ],
    ids=repr,
)
def test_an_event_that_no_line_could_give_is_refused_and_the_save_still_opens(
    table, tmp_path, entry
):
    table.submit("Bob 12345")
    assert isinstance(table.submit(entry), Refusal)
    assert Folder(tmp_path).load(1).log.position == 1


def test_a_batch_survives_an_entry_in_another_game(tmp_path):
    folder = Folder(tmp_path)
    one, other = (Table(folder, new_table(tmp_path).number) for _ in range(2))
    with one.batch():
        one.submit("Ann 44441 4s")
        other.submit("Ann 12345 ss")
        one.submit("Bob 66123 6s")
    assert (totals(one), totals(other)) == ({"Ann": 16, "Bob": 12}, {"Ann": 30, "Bob": 0})


@pytest.mark.parametrize("entry", ["44441 4s", events.Scored(0, Throw([4] * 5), BOXES["fours"])])
def test_an_entry_for_a_turn_that_is_over_is_refused(table, entry):
    seen = table.load().log
    table.submit("Ann 12345 ss")
    assert table.submit(entry, seen=seen).kind is StaleInputError
    assert isinstance(table.submit("Bob 44441 4s", seen=seen), Entered)


@pytest.mark.parametrize("author", [SCOREKEEPER, Author("Ann", frozenset(["ann"]))])
@pytest.mark.parametrize("seat", [2, -1])
def test_an_entry_for_a_seat_that_is_not_there_is_refused(table, author, seat):
    assert table.submit(events.Threw(seat, Throw([4] * 5)), author).reason.code == "no_such_seat"


def test_it_imports_no_library_for_terminals():
    script = "import sys, scorekeeper.table.table, scorekeeper.table.bell; print(*sys.modules)"
    found = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert "tinydb" in found.stdout.split()
    assert not {"rich", "typer", "prompt_toolkit"} & set(found.stdout.split())


def test_a_name_that_is_a_verb_is_the_player_after_a_filler_word_too(tmp_path):
    table = new_table(tmp_path, "Ann Scratch")
    table.submit("now Scratch 44441 4s")
    assert totals(table) == {"Scratch": 16, "Ann": 0}


def test_an_author_may_undo_the_last_entry_if_it_is_their_own(table):
    ann = Author("Ann", frozenset(["ann"]))
    table.submit("Bob 66123")
    table.submit("Ann 44441")
    assert table.submit("undo 2", ann).reason.code == "concerns_another"
    assert isinstance(table.submit("undo", ann), Entered)


def test_a_receipt_is_saved_with_its_entry_and_outlasts_an_undo(table, tmp_path):
    def read(log):
        return events.Called(0, BOXES["sixes"])

    table.submit_once("r1", read, SCOREKEEPER)
    table.submit("undo")
    with pytest.raises(RepeatError):
        Table(Folder(tmp_path), 1).submit_once("r1", read, SCOREKEEPER)
    assert table.load().log.position == 0
    assert isinstance(table.submit_once("r2", read, SCOREKEEPER), Entered)


def test_a_line_that_names_nobody_passes_over_those_who_enter_their_own_turns(table):
    typist = Author("The typist", passes_over=frozenset(["ann"]))
    table.submit("66123", typist)
    table.submit("Ann 44441")
    table.submit("sixes", typist)
    assert totals(table) == {"Ann": 0, "Bob": 12}
    table.submit("fours", typist)  # nobody else is left
    assert totals(table) == {"Ann": 16, "Bob": 12}


@pytest.mark.parametrize("name", ["Ann", "Except", "except Bob", "Mary Lou"])
def test_time_can_be_called_for_all_but_some_and_an_export_says_so(yacht, name):
    yacht("new", name, "Bob", "Cy")
    yacht.enter(f"{name}, 44441", "Bob 66123", "Cy 55123", f"timeup except {name}, Cy")
    assert [yacht.player(each)["total"] for each in (name, "Bob", "Cy")] == [0, 18, 0]
    assert str(Reason("everyone_spared")) in yacht.refuses("timeup", "except", name, "Cy")
    yacht.enter(f"timeup {name}, 44441")
    replayed = yacht("replay - --json", stdin=yacht("export").out).out
    assert json.loads(replayed)["players"] == yacht.json()["players"]
