"""Past each stated limit the refusal is named, in a process capped at 1 GB and 10 CPU seconds."""

import json
import os

import pytest

from scorekeeper.notation.transcripts import LONG_EXPORT, read_transcript
from scorekeeper.store import database
from tests.games import full_rounds
from tests.running import with_repeats
from tests.spreadsheets.sheets import as_card, csv_text, repacked, xlsx_bytes
from tests.store.test_damage import edited

resource = pytest.importorskip("resource", reason="the caps are set with POSIX calls")

GB = 2**30


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (GB, GB))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.fixture
def capped(yacht, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yacht("play Ann", stdin="44441 4s")
    return lambda command: yacht.process(command, preexec_fn=cap)


def make_huge(path, start=""):
    """Its bytes take no room on disk."""
    path.write_text(start)
    os.truncate(path, 2 * GB)


DEEP_KEY = "a." * 490 + "a"
RULES_FILES = {
    "one dotted key": ("a." * 32_000 + "a=1", "limit of 1,000 characters"),
    "a hidden key": ('"#".' + "a." * 32_000 + "a=1", "limit of 1,000 characters"),
    "many dotted keys": ("".join(f"b{n}.{DEEP_KEY}=1\n" for n in range(900)), "limit of 10,000"),
    "a long number": ("yacht=0x" + "f" * 5000, "limit of 1,000 characters"),
    "a number within the line": ("yacht=0x" + "f" * 990, "from 0 to 1000"),
    "a deep table": (f"[yacht.{DEEP_KEY}]\n{DEEP_KEY}=1", "yacht must be"),
    "a deep base": (f"[base.{DEEP_KEY}]\n{DEEP_KEY}=1", "not a built-in"),
    "deep lists": ("yacht=" + "[\n" * 4000, "not TOML"),
    "comments": ("# x\n" * 300_000, "limit of 1 MB"),
}


TRANSCRIPTS = {
    "a list of players": ("players: " + "a," * 400_000, "at most 20,000 characters"),
    "a reseat": ("players: a\nreseat " + "a " * 400_000, "at most 20,000 characters"),
    "a reseat within the line": ("players: a\nreseat " + "a " * 9000, "named twice"),
    "spaces": ("players: a\nb" + " " * 900_000 + "c", "at most 1,000 characters"),
    "titles": ("x\n" * 400_000 + "players: a", "1,000 lines may stand above"),
    "a long export": (LONG_EXPORT + "\rx" * 9_000_000, "limit of 400,000 lines"),
    "no header": ("x\n" * 400_000, "no players: line"),
}


@pytest.mark.parametrize(
    ("command", "text", "complaint"),
    [
        pytest.param(command, *case, id=f"{command}: {name}")
        for command, cases in {"rules": RULES_FILES, "replay": TRANSCRIPTS}.items()
        for name, case in cases.items()
    ],
)
def test_a_rules_file_or_a_transcript(capped, tmp_path, command, text, complaint):
    (tmp_path / "file.txt").write_text(text)
    code, _, err = capped(f"{command} file.txt")
    assert (code, complaint in err) == (1, True), err


@pytest.mark.parametrize(("start", "limit"), [("", 1), ('{"game":{', 10), (LONG_EXPORT, 32)])
def test_a_huge_file_to_import(capped, tmp_path, start, limit):
    make_huge(tmp_path / "game.txt", start)
    assert f"limit of {limit} MB" in capped("import game.txt").err


def with_a_million_styles():
    styles = b'<xf numFmtId="0" fontId="0"/>' * 1_440_000 + b"</cellXfs>"
    return repacked(
        xlsx_bytes(Night=as_card()), lambda xml: xml.replace(b"</cellXfs>", styles), "styles.xml"
    )


def with_columns(count):
    heading, *boxes = as_card()
    names = [f"Guest {number}" for number in range(count)]
    return [[heading[0], *names], *([box, *[points] * count] for box, points, _ in boxes)]


@pytest.mark.parametrize(
    ("name", "contents", "complaint"),
    [
        ("styles.xlsx", with_a_million_styles, "limit of 300,000 styles"),
        ("wide.csv", lambda: csv_text(with_columns(200_000)).encode(), "limit of 16,384 columns"),
        ("crowd.csv", lambda: csv_text(with_columns(16_000)).encode(), "at most 100 players"),
    ],
)
def test_an_oversized_spreadsheet(capped, tmp_path, name, contents, complaint):
    (tmp_path / name).write_bytes(contents())
    code, _, err = capped(f"import {name}")
    assert (code, err.startswith(name), complaint in err) == (1, True, True), err


def test_a_header_may_have_thousands_of_settings():
    text = "".join(f"set: yacht={n % 1000}\n" for n in range(4000)) + "players: Ann"
    assert read_transcript(text).log.game.rules.yacht == 999


@pytest.mark.parametrize("rules", ["./pipe", "/dev/stdin", "/dev/zero", "./", "-"])
def test_a_transcripts_rules_must_be_a_file(capped, tmp_path, rules):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "game.txt").write_text(f"rules: {rules}\nplayers: Ann")
    code, _, err = capped("replay game.txt")
    assert (code, "not a file" in err or "name a file" in err) == (1, True), err


@pytest.mark.parametrize("line", ["replay pipe", "import /dev/null", "new Di --rules ./pipe"])
def test_so_must_a_file_named_at_the_prompt(yacht, capped, tmp_path, line):
    os.mkfifo(tmp_path / "pipe")
    assert "not a file" in yacht.attempt("play", stdin=line).err


def test_in_a_shell_a_pipe_is_read(yacht):
    reader, writer = os.pipe()
    os.write(writer, b"yacht = 9")
    os.close(writer)
    assert "yacht=9" in yacht(f"rules /dev/fd/{reader}").out
    os.close(reader)


def link_to_a_pipe(path):
    os.mkfifo(path.with_suffix(".pipe"))
    path.symlink_to(path.with_suffix(".pipe"))


@pytest.mark.parametrize("make", with_repeats([make_huge, link_to_a_pipe], [os.mkfifo]))
def test_the_files_in_the_home_folder(yacht, capped, make):
    yacht("new Bob --rules classic --set upper_bonus=1 --set upper_bonus_at=1")
    yacht("hint")
    (yacht.home / "clocks").mkdir()
    for path in [*yacht.home.glob("cache/*"), yacht.home / "clocks/2.json"]:
        path.unlink(missing_ok=True)
        make(path)
    assert [capped(command).code for command in ("hint", "score 44441 4s")] == [0, 0]
    for name in ("current", "games/1.json"):
        (yacht.home / name).unlink()
        make(yacht.home / name)
    assert "No game is marked" in capped("card").err
    complaint = "limit of 10 MB" if make is make_huge else "not a file"
    assert complaint in capped("card --game 1").err
    listed = capped("games --json")
    assert (len(json.loads(listed.out)), complaint in listed.err) == (1, True)


def test_a_saved_tie_break(yacht, capped):
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob")))
    dice = [{"do": "tiebreak", "throws": [[0, 3], [1, 3]]}] * 200_000
    save = yacht.home / "games/2.json"
    save.write_bytes(edited(lambda game: game["entries"].extend(dice))(save.read_bytes()))
    assert "at most 10,000 dice" in capped("card").err


def test_an_entry_that_would_make_a_save_too_large_to_open_is_refused(yacht, monkeypatch):
    yacht("new Ann")
    monkeypatch.setattr(database, "LARGEST_SAVE", len(yacht.saves()["1.json"]))
    assert "cannot be saved" in yacht.refuses("score 44441 4s")
    yacht("card")
