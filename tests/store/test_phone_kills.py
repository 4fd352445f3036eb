"""The laptop is killed while phones write. No confirmed tap is lost, and none is entered twice."""

import http.client
import random
import re
import subprocess
import threading
from contextlib import closing, suppress

import pytest

from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from scorekeeper.web.phones import Phones, places_for
from tests.games import full_rounds
from tests.phones.clients import Client
from tests.phones.in_process import Phone
from tests.running import Yacht, finish, with_repeats
from tests.store.moments import copies_at_each_change

TAPS = {
    "sit": ("Bob", {}),
    "stand": ("Ann", {}),
    "join": ("Cy", {}),
    "call": ("Ann", {"box": "sixes"}),
    "throw": ("Ann", {"dice": [4, 4, 4, 2, 6], "kept": []}),
    "points": ("Ann", {"box": "fours", "points": 12}),
    "score": ("Ann", {"box": "fours"}),
    "place": ("Ann", {"dice": [4, 4, 4, 2, 6], "kept": []}),
    "undo": ("Ann", {}),
    "tiebreak": ("Ann", {"die": 5}),
}
LINES_BEFORE = {
    "score": ["Ann 44426"],
    "undo": ["Ann 44426"],
    "place": ["timeup"],
    "tiebreak": full_rounds("Ann Bob"),
}


def outcome(home, phone):
    """The game's entries, and the seats that the phone has."""
    steps = Folder(home).load(1).log.steps
    return [step.event for step in steps], [seat["id"] for seat in phone.state()["seats"]]


@pytest.mark.parametrize("do", with_repeats(["sit", "stand", "join", "throw"], TAPS))
def test_a_tap_that_is_sent_again_after_a_kill_at_any_moment_counts_once(yacht, do):
    yacht("play Ann Bob", stdin="\n".join(LINES_BEFORE.get(do, [])))
    with closing(Phone(yacht.home, 1)) as first:
        first.tap("sit", "Ann")
        tap, before = first.written(do, TAPS[do][0], **TAPS[do][1]), outcome(yacht.home, first)
    with closing(Phone(yacht.home, 1, first.cookie)) as phone:
        with copies_at_each_change(yacht.home) as copies:
            assert phone.send(tap).status == 200
        after = outcome(yacht.home, phone)
    assert before != after
    assert len(copies) > 2
    for home in copies:
        with closing(Phone(home, 1, first.cookie)) as phone:
            entries, seats = outcome(home, phone)
            assert entries in (before[0], after[0])
            assert seats in (before[1], after[1])
            assert phone.send(tap).status == 200
            assert outcome(home, phone) == after


def test_a_kill_at_any_moment_of_making_or_ending_the_key_leaves_it_whole_or_gone(yacht):
    yacht("new Ann Bob")
    with copies_at_each_change(yacht.home) as copies, closing(Phone(yacht.home, 1)) as first:
        first.room.close(forgets=True)
    are_let_in = []
    for home in copies:
        has_a_key = any(home.glob("phones/*.json"))
        with closing(Phone(home, 1, first.cookie)) as phone:
            are_let_in.append(phone.ask("GET", "/").status == 200)
        assert are_let_in[-1] == has_a_key
    assert are_let_in[0] is False
    assert are_let_in[-2:] == [True, False]


def address_shown_by(process):
    found = (re.search(rb"http://[\d.]+:\d+/\w{11}", line) for line in process.stdout)
    return next(filter(None, found))[0].decode()


def taps_until_the_laptop_dies(phone):
    """Every tap that was sent. All but the last were confirmed, and it may have been."""
    sent = []
    with suppress(OSError, http.client.HTTPException, TypeError):  # the last is a stream cut short
        while len(sent) < 15:  # each takes two requests, and a phone may make 40 a second
            do, fields = ("undo", {}) if len(sent) % 2 else ("throw", {"dice": "44426"})
            sent.append(phone.written(do, "Ann", **fields))
            assert phone.send(sent[-1]).status == 200
    return sent


def test_a_kill_at_a_random_moment_loses_no_confirmed_tap_or_seat(tmp_path, pytestconfig):
    rng = random.Random(0)
    for attempt in range(pytestconfig.getoption("--kills")):
        yacht = Yacht(tmp_path / str(attempt))
        yacht("new Ann Bob")
        process = yacht.start("play --phones --listen 127.0.0.1:0", stdin=subprocess.PIPE)
        try:
            phone = Client(address_shown_by(process), "Ann")
            assert phone.tap("call", "Ann", box="fours").status == 200
            threading.Timer(rng.uniform(0.01, 0.05), process.kill).start()
            sent = taps_until_the_laptop_dies(phone)
        finally:
            process.kill()
            finish(process)
        folder = Folder(yacht.home)
        assert folder.load(1).log.position in (len(sent) or 1, len(sent) + 1)
        with closing(Phones(folder, Table(folder, 1), places_for(phone.url.netloc))):
            assert all(phone.send(tap).status == 200 for tap in sent[-2:])
            assert folder.load(1).log.position == len(sent) + 1
