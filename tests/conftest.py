import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.__main__ import GC_THRESHOLD
from scorekeeper.cli.commands import declare_all
from tests.running import Yacht

# The command does both of these for itself. Here the tests load NumPy before any command runs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(GC_THRESHOLD)
declare_all()  # many tests take their cases from the list of commands

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
# For a longer hunt: pytest --hypothesis-profile=thorough
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=1, help="random kills for each writing command")


def pytest_collection_modifyitems(config, items):
    is_thorough = config.getoption("--hypothesis-profile") == "thorough"
    if not is_thorough and config.getoption("--kills") == 1:
        left_out = [item for item in items if item.get_closest_marker("long_trial")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not item.get_closest_marker("long_trial")]


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test or shared fixture sees the user's files, or the terminal that it was started from."""
    colour = ("NO_COLOR", "FORCE_COLOR", "PY_COLORS", "GITHUB_ACTIONS")  # Typer reads the last two
    terminal = ("COLUMNS", "LINES", "TERMINAL_WIDTH", "PYTHONIOENCODING", "MSYSTEM")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("YACHT_GAME", "YACHT_LANGUAGE", *terminal, *colour):
            patch.delenv(name, raising=False)
        keep_files_in(tmp_path_factory.mktemp("shared"), patch)
        patch.setenv("YACHT_DEBUG", "1")
        patch.setenv("PYTHONUTF8", "1")
        patch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # so that the real system is never asked
        patch.setenv("TERM", "xterm")
        patch.setenv("BROWSER", f'"{sys.executable}" -c pass %s')  # so that no real one opens
        # Hundreds of real processes start, and compiling the package would double each one's time.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        # Real processes still wait for the disk, and the tests of syncing watch for this call.
        patch.setattr(os, "fsync", lambda descriptor: None)
        yield


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    keep_files_in(tmp_path, monkeypatch)


def keep_files_in(folder, patch):
    patch.setenv("YACHT_HOME", str(folder / "home"))
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME"):  # in case YACHT_HOME is ever ignored
        patch.setenv(name, str(folder / "user"))


@pytest.fixture
def yacht(tmp_path):
    return Yacht(tmp_path / "home")
