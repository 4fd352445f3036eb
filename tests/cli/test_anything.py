"""No command, piped line or damaged file gets as far as "Something unexpected went wrong".

The tests set YACHT_DEBUG, so such an error would be raised here.
"""

import errno
import json
import shutil
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.cli.output import complaint
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.notation.words import SYNONYMS
from tests.compatibility.frozen import FORMAT_1, FORMAT_2, LEAVERS
from tests.games import TRICKY_NAMES
from tests.notation.test_fuzzing import json_values
from tests.running import EXAMPLES, Yacht, flags_of, with_repeats

# Nothing drawn here waits, or can name a file outside the test's own folder.
_WAITS = ("timer", "--watch")
_OPENINGS = {name: name for name in COMMANDS} | SYNONYMS
verbs = st.sampled_from([word for word in _OPENINGS if word not in _WAITS])
words = st.text(st.characters(exclude_characters="/\\~.:"), max_size=5) | st.sampled_from(
    [
        *TRICKY_NAMES,
        *("Ann", "Bob", "1", "2", "0", "-1", "9" * 400, "9" * 5000, "²", "٣", "nan", "1e999"),
        *("44441", "444+25", "+", "4s", "6s*", "12", "yacht", "to", "and", "called", "none"),
        *("", " ", ",", "，", '"', '""', "-", "--", "#", "=", "\udcff", "a\0b", "x" * 300),
        *("classic", "yacht=0", "name=", "max_players=1", "csv", "html", "cp1251", "utf-16"),
        *("game.txt", "rules.toml", "out.html", "loop", "games", "games/1.json", "current"),
    ]
)


@st.composite
def commands(draw):
    word = draw(verbs)
    flags = [flag for flag in flags_of(_OPENINGS[word]) if flag not in _WAITS]
    example = (
        draw(st.sampled_from([word, *COMMANDS[_OPENINGS[word]].examples]))
        .replace("--watch", "")
        .split()
    )
    more = draw(st.lists(words | st.sampled_from(flags or ["-h"]), max_size=4))
    return [*example, *more]


@contextmanager
def table_with(saves):
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(saves, Path(folder, "home"))
        shutil.copy(EXAMPLES / "called-game.txt", home / "game.txt")
        shutil.copy(EXAMPLES / "house-rules.toml", home / "rules.toml")
        with chdir(home):
            yield Yacht(home)


def check(result):
    assert result.code in (0, 1, 2)
    assert result.code == 0 or result.err.strip()
    assert "Cannot use" not in result.err  # what an OSError that nothing caught turns into
    assert "\x1b" not in result.out + result.err


homes = st.sampled_from([FORMAT_1, FORMAT_2, LEAVERS])


@given(homes, st.lists(commands(), min_size=4, max_size=8))
def test_any_command(saves, typed):
    with table_with(saves) as yacht:
        for command in typed:
            check(
                yacht.attempt(*[word.replace("\0", "") for word in command], "--home", yacht.home)
            )


@given(homes, st.lists(commands() | st.lists(words, max_size=4), max_size=12), st.binary())
def test_any_piped_lines(saves, lines, noise):
    data = "\n".join(map(" ".join, lines)).encode(errors="surrogatepass")
    with table_with(saves) as yacht:
        check(yacht.attempt("play", stdin=data + b"\n" + noise))


@given(homes, st.data())
def test_any_edit_of_a_save(saves, data):
    with table_with(saves) as yacht:
        save = yacht.home / "games/1.json"
        tables = json.loads(save.read_bytes())
        entries = tables["game"]["1"]["entries"]
        entry, other = (data.draw(st.sampled_from(entries)) for _ in range(2))
        key = data.draw(st.sampled_from([*entry, *other]))
        entry[key] = data.draw(st.just(other.get(key)) | st.integers(0, 3) | json_values)
        del entries[entries.index(entry) + data.draw(st.sampled_from([1, 999])) :]
        save.write_text(json.dumps(tables))
        looks = ("log", "review", "export", "export --format html", "stats Ann", "undo", "redo")
        for command in looks:
            check(yacht.attempt(f"{command} --game 1"))


@pytest.fixture(scope="module")
def usual_help(tmp_path_factory):
    return Yacht(tmp_path_factory.mktemp("home")).process("--help")


@pytest.mark.parametrize("name", ["COLUMNS", "LINES", "TERMINAL_WIDTH"])
@pytest.mark.parametrize("value", with_repeats(["wide"], ["9" * 12]))
def test_an_impossible_window_size_is_ignored(yacht, usual_help, name, value):
    assert yacht.process("--help", env={name: value}) == usual_help


def test_a_file_that_a_library_cannot_use_is_named():
    message = complaint(PermissionError(errno.EACCES, "Permission denied", ".bashrc"))
    assert message.startswith("Cannot use .bashrc: Permission denied")
