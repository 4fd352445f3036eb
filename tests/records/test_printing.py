"""print and export --open. The browser is a script that notes what it was asked to open."""

import sys
import time
from pathlib import Path

import pytest

from tests.running import EXAMPLES

linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="other systems always have a browser"
)


@pytest.fixture
def opened(yacht, tmp_path, monkeypatch):
    """Waits for the address that the browser was given. The browser itself is noisy."""
    yacht("import", EXAMPLES / "called-game.txt")
    script, note = tmp_path / "browser.py", tmp_path / "opened.txt"
    script.write_text(
        "import pathlib, sys\n"
        "print('noise'); print('noise', file=sys.stderr)\n"
        "pathlib.Path(sys.argv[0]).with_name('opened.txt').write_text(sys.argv[1] + '\\n')\n"
    )
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" "{script}" %s')
    monkeypatch.chdir(tmp_path)

    def address():
        give_up = time.monotonic() + 60
        while not (note.exists() and note.read_text("utf-8").endswith("\n")):
            assert time.monotonic() < give_up
            time.sleep(0.02)
        return note.read_text("utf-8").strip()

    return address


def test_export_open_writes_the_sheet_says_where_and_opens_it(yacht, opened):
    result = yacht.process("export --open", env={"COLUMNS": "60"})
    sheet = yacht.home / "sheets/yacht-game-1.html"
    assert result.out.splitlines() == [
        "Wrote the sheet for game 1, and asked your browser to open",
        "it:",
        str(sheet),
    ]
    assert (opened(), result.err) == (sheet.as_uri(), "")
    assert sheet.read_text("utf-8") == yacht("export --format html").out


def test_printing_again_brings_the_games_own_sheet_up_to_date(yacht, opened):
    yacht.enter("print", "rename Bob Roberta", "print")
    assert "Roberta" in (yacht.home / "sheets/yacht-game-1.html").read_text("utf-8")


def test_a_named_file_is_replaced_only_when_forced(yacht, opened, tmp_path):
    yacht.enter('print -o "a night 100%.html"')
    assert opened() == (tmp_path / "a night 100%.html").as_uri()
    assert "--force" in yacht.refuses("export", "--open", "-o", "a night 100%.html")
    yacht("export", "--open", "-o", "a night 100%.html", "--force")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--format csv", "Only the html sheet"), ("-o x.csv", "x.csv"), ("-o -", "cannot open")],
)
def test_what_no_browser_could_open_is_refused_before_it_is_written(
    yacht, opened, tmp_path, flags, cause
):
    before = set(tmp_path.rglob("*"))
    assert cause in yacht.refuses(f"export --open {flags}")
    assert set(tmp_path.rglob("*")) == before


def test_a_folder_that_cannot_be_made_is_named(yacht, opened):
    (yacht.home / "sheets").write_text("in the way")
    assert "sheets" in yacht.refuses("export --open")


@linux_only
@pytest.mark.parametrize("browser", ["", "no-such-browser", "false"])
def test_without_a_browser_that_works_it_says_where_the_sheet_is(
    yacht, opened, monkeypatch, browser
):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BROWSER", browser)
    said, sheet = yacht("export --open").out.splitlines()
    assert said == "Wrote the sheet for game 1, but no browser would open it:"
    assert "Final standings" in Path(sheet).read_text("utf-8")


@linux_only
def test_the_sheets_of_a_hidden_default_home_go_where_any_browser_can_read(yacht, opened, tmp_path):
    by_default = {"YACHT_HOME": "", "XDG_DATA_HOME": "", "XDG_CONFIG_HOME": ""}
    yacht.process("new Ann", env=by_default)
    yacht.process("export --open", env=by_default)
    assert opened() == (tmp_path / "user/Documents/yacht-sheets/yacht-game-1.html").as_uri()


def test_a_hidden_home_that_was_chosen_keeps_its_sheets_and_says_what_else_to_do(
    yacht, opened, tmp_path
):
    yacht("new", "Ann", "--home", tmp_path / ".games")
    assert "-o FILE" in yacht("export", "--open", "--home", tmp_path / ".games").out
    assert opened() == (tmp_path / ".games/sheets/yacht-game-1.html").as_uri()


def test_print_takes_no_name_away_and_works_in_a_shell(yacht):
    yacht("play Print Printz", stdin="Print 44441 4s")
    assert yacht.player("Print")["total"] == 16
    assert "Wrote the sheet for game 1" in yacht("print").out
