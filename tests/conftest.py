import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.running import Yacht

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
# For a longer hunt: pytest --hypothesis-profile=thorough
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=1, help="random kills for each writing command")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's games, or the terminal that the tests were started from."""
    colour = ("NO_COLOR", "FORCE_COLOR", "PY_COLORS", "GITHUB_ACTIONS")  # Typer reads the last two
    terminal = ("COLUMNS", "LINES", "TERMINAL_WIDTH", "PYTHONIOENCODING", "MSYSTEM")
    for name in ("YACHT_GAME", *terminal, *colour):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("YACHT_HOME", str(tmp_path / "home"))
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME"):  # in case YACHT_HOME is ever ignored
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setenv("YACHT_DEBUG", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" -c pass %s')  # so that no real one opens


@pytest.fixture
def yacht(tmp_path):
    return Yacht(tmp_path / "home")
