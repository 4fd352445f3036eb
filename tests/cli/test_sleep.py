"""A countdown does not run on while the laptop sleeps."""

import time
from unittest import mock

import pytest

from scorekeeper.cli import waiting
from scorekeeper.cli.commands import looking
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.engine.clock import Reading
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.table import clock
from tests.table.tables import Notes


class Laptop:
    seconds = 1000

    def time(self):
        return self.seconds

    def stay_awake(self, table, seconds):
        """The replies of a table that is polled each second."""
        replies = []
        for _ in range(seconds):
            self.seconds += 1
            replies.append(table.ring_if_due())
        return [reply.view(200)[0].plain for reply in replies if reply]


@pytest.fixture
def laptop(yacht, monkeypatch):
    yacht("play Ann Bob", stdin="66666")
    monkeypatch.setattr(clock, "time", Laptop())
    return clock.time


def timed_table(yacht, is_live=True):
    table = Sitting(Session(Folder(yacht.home), Notes()), Setup(), is_live)
    table.submit("timer 30")
    return table


def test_at_the_prompt_the_clock_waits_where_it_was_until_it_is_restarted(yacht, laptop):
    table = timed_table(yacht)
    laptop.stay_awake(table, 10)
    laptop.seconds += 600
    (notice,) = laptop.stay_awake(table, 60)
    assert "asleep" in notice
    assert table.bell.reading() == Reading("paused", 20)
    table.submit("timer")
    assert laptop.stay_awake(table, 19) == []
    assert "Time is up" in laptop.stay_awake(table, 1)[0]


def test_a_slow_command_is_not_sleep(yacht, laptop, monkeypatch):
    table = timed_table(yacht)
    monkeypatch.setattr(looking, "write_toml", lambda _: setattr(laptop, "seconds", 1010) or "")
    table.submit("rules --toml")
    assert laptop.seconds == 1010
    assert table.bell.reading() == Reading("running", 20)


def test_nor_is_a_gap_in_which_the_game_moved_on(yacht, laptop):
    table = timed_table(yacht)
    laptop.seconds += 10
    yacht("throw Bob 12345")
    table.catch_up()
    assert table.bell.reading() == Reading("running", 20)


def test_a_scripts_clock_leaves_the_gap_out_and_goes_on(yacht, laptop):
    script = timed_table(yacht, is_live=False)
    laptop.stay_awake(script, 10)
    laptop.seconds += 600
    (notice,) = laptop.stay_awake(script, 20)
    assert "asleep" in notice
    assert "Time is up" in laptop.stay_awake(script, 1)[0]


def test_so_does_the_timer_command(yacht, laptop, monkeypatch):
    def sleep(seconds):
        laptop.seconds += 600 if laptop.seconds == 1010 else 1

    monkeypatch.setattr(waiting, "time", mock.Mock(time, sleep=sleep))
    result = yacht("timer 30")
    assert laptop.seconds == 1000 + 600 + 30
    assert "asleep" in result.err
    assert "Ann 50 in Yacht" in result.words
