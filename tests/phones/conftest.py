import pytest

from scorekeeper.store.folder import Folder
from scorekeeper.web.phones import Phones, places_for
from tests.phones.pages import Phone, chromium
from tests.table.tables import new_table


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path / "home", "Ann Bob Cy")


@pytest.fixture
def serve(tmp_path):
    """A function that serves a table on loopback, in this process."""
    started = []

    def start(table, listen="127.0.0.1:0"):
        started.append(Phones(Folder(tmp_path / "home"), table, places_for(listen)))
        return started[-1]

    yield start
    for phones in started:
        phones.close()


@pytest.fixture
def phones(serve, table):
    return serve(table)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """A function that brings a phone to the table. None may meet a script's error."""
    phones = []

    def bring(laptop, *seats, **options):
        phones.append(Phone(browser, laptop.address, *seats, **options))
        return phones[-1]

    yield bring
    for each in phones:
        each.page.context.close()
    assert [fault for each in phones for fault in each.faults] == []
