"""Every entry that is confirmed to any thread is in the save."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from scorekeeper.errors import StorageError
from scorekeeper.store import folder
from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Entered, Table
from tests import naive
from tests.table.tables import new_table

LONG_ENOUGH_TO_OVERLAP = 0.2


def saved_events(home):
    return [step.event for step in Folder(home).load(1).log.steps]


@pytest.fixture(params=["one table", "one folder", "only the disk"])
def tables(request, tmp_path):
    """Two ways into one game, which share this much."""
    new_table(tmp_path)
    shared = Folder(tmp_path)
    first = Table(shared, 1)
    if request.param == "one table":
        return first, first
    return first, Table(shared if request.param == "one folder" else Folder(tmp_path), 1)


@pytest.mark.parametrize("step", ["load", "save"])
def test_an_entry_that_arrives_in_the_middle_of_another_waits_for_it(
    tables, tmp_path, monkeypatch, step
):
    owner, name = {"load": (folder, "read_document"), "save": (folder, "write_document")}[step]
    real, is_inside, may_go_on = getattr(owner, name), threading.Event(), threading.Event()

    def held_up_once(*arguments):
        if not is_inside.is_set():
            is_inside.set()
            may_go_on.wait(10)
        return real(*arguments)

    monkeypatch.setattr(owner, name, held_up_once)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(tables[0].submit, "Ann 44441 4s")
        assert is_inside.wait(10)
        second = threads.submit(tables[1].submit, "Bob 12345 ss")
        is_early = bool(wait([second], LONG_ENOUGH_TO_OVERLAP).done)
        may_go_on.set()
    assert not is_early
    assert saved_events(tmp_path) == [first.result().entry, second.result().entry]


def test_an_entry_is_not_swept_into_another_threads_batch_that_fails(tables, tmp_path):
    with ThreadPoolExecutor() as threads, pytest.raises(StorageError), tables[0].batch():
        tables[0].submit("Ann 44441 4s")
        other = threads.submit(tables[1].submit, "Bob 12345 ss")
        wait([other], LONG_ENOUGH_TO_OVERLAP)
        unsaved = threads.submit(tables[1].load).result().log.position
        raise StorageError("The disk is full.")
    assert unsaved == 0
    assert saved_events(tmp_path) == [other.result().entry]


def test_eight_players_enter_a_whole_game_at_once(tmp_path):
    names = [f"P{number}x" for number in range(8)]
    table, next_round = new_table(tmp_path, " ".join(names)), threading.Barrier(8, timeout=60)
    table.clock.obey("on")

    def play(name):
        results = []
        for box in naive.BOXES:
            next_round.wait()
            results.append(table.submit(f"{name} 22333 {box}"))
        return results

    with ThreadPoolExecutor(8) as threads:
        results = [result for each in threads.map(play, names) for result in each]
    assert all(isinstance(result, Entered) for result in results)
    saved = saved_events(tmp_path)
    assert len(saved) == 96
    assert set(saved) == {result.entry for result in results}


def test_a_change_that_keeps_a_saves_length_is_seen_by_the_program_that_wrote_it(tmp_path):
    table, save = new_table(tmp_path), tmp_path / "games/1.json"
    table.submit("Ann 11112 ones")
    save.write_bytes(save.read_bytes().replace(b"2026-12-18", b"2026-12-19"))
    assert table.load().filing.date.day == 19
