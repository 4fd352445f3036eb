from contextlib import closing
from itertools import count

import pytest

from scorekeeper.cli.prompt import stray_enter
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.table import clock
from tests.cli.test_sleep import Laptop
from tests.cli.typist import Typist
from tests.running import EXAMPLES
from tests.table.tables import Notes


@pytest.fixture
def close(yacht):
    """Ann is 29 behind Bob with two rounds to go, and Cy is out of it."""
    yacht("import", EXAMPLES / "close-finish.txt")
    return yacht


@pytest.fixture
def typist(yacht, monkeypatch):
    monkeypatch.setattr(stray_enter, "monotonic", count().__next__)  # a second between lines
    yacht("new Ann Bob Cy")
    with closing(Typist(Session(Folder(yacht.home), Notes()), Setup(), is_live=True)) as sitting:
        yield sitting


@pytest.fixture
def ring(typist, monkeypatch):
    monkeypatch.setattr(clock, "time", laptop := Laptop())

    def run_the_clock_out():
        typist.type("timer 1")
        laptop.seconds += 2

    return run_the_clock_out
