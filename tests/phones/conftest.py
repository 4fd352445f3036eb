import pytest

from scorekeeper.store.folder import Folder
from scorekeeper.web.phones import Phones, place_for
from tests.table.tables import new_table


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path / "home", "Ann Bob Cy")


@pytest.fixture
def serve(tmp_path):
    """A function that serves a table on loopback, in this process."""
    started = []

    def start(table, listen="127.0.0.1:0"):
        started.append(Phones(Folder(tmp_path / "home"), table, place_for(listen)))
        return started[-1]

    yield start
    for phones in started:
        phones.close()


@pytest.fixture
def phones(serve, table):
    return serve(table)
