"""What --language changes, and what it must not."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook
from rich.cells import cell_len

from scorekeeper.engine.rules import RULE_SETS
from tests.games import full_rounds
from tests.languages.test_files import every_language
from tests.running import Yacht, finish, with_repeats
from tests.terminal import Terminal

EIGHT = "Ann Bob Cy Dee Eve Fay Gus Hal"


def test_the_flag_stands_anywhere_and_beats_the_variable(yacht, monkeypatch):
    yacht("new Ann --rules yahtzee")
    assert "40 in Große Straße" in yacht("score 23456 bs --language de").words
    assert "Grande suite 40" in yacht("--language=FR card").words
    monkeypatch.setenv("YACHT_LANGUAGE", "sv_SE.UTF-8")
    assert "already filled Stor st" in yacht.refuses("score 23456 bs")
    assert "Large Straight 40" in yacht("card --language en").words


def test_the_rules_name_the_upper_boxes_as_the_card_does(yacht):
    assert "Einser to Sechser earn" in yacht("rules yahtzee --language de").out


def test_an_unknown_code_is_refused_with_the_list(yacht):
    complaint = " ".join(yacht.refuses("new Ann --language xx").split())
    assert re.search(r'"xx" is not .* da \(Dansk\), de .* zh', complaint)


@every_language
def test_every_cards_columns_line_up_at_80_wide(yacht, language):
    for name, rules in RULE_SETS.items():
        yacht(f"new {EIGHT} --rules {name}")
        lines = yacht(f"card --language {language.code}").out.splitlines()
        rows = [line for line in lines if line.count("·") == 8]
        names = [language.box_name(box.key, box.english_name) for box in rules.card]
        assert [row.partition("·")[0].strip() for row in rows[: rules.rounds]] == names
        assert len({cell_len(row) for row in rows}) == 1
        assert max(map(cell_len, lines)) <= 80


@pytest.mark.parametrize("code", with_repeats(["ko"], ["ko", "ja", "zh", "de"]))
def test_the_screen_keeps_its_rules_straight(yacht, code):
    yacht("new Ann Bob Cy")
    with Terminal("play", "--language", code) as screen:
        screen.wait_for("Ann>")
        screen.enter("22333 fh", "Total 13.")
        screen.enter("call bs", "double points")
        grid = screen.screen.buffer
        rows = [[cell.data for _, cell in sorted(grid[at].items())] for at in range(24)]
    card = [row for row in rows if row.count("·") >= 2 and "┃" in row]
    dividers = {tuple(at for at, it in enumerate(row) if it in ("│", "┃"))[:5] for row in card}
    assert (len(card) >= 11, len(dividers)) == (True, 1)


@pytest.fixture
def played(yacht, tmp_path, monkeypatch):
    """A game of Yahtzee with both bonuses, and a player whose name is a label in German."""
    monkeypatch.chdir(tmp_path)
    boxes = [box for box in RULE_SETS["yahtzee"].boxes if box not in ("yacht", "sixes")]
    yacht("new Ann Summe --rules yahtzee --set upper_bonus_at=40 --date 2026-12-18")
    yacht.enter(*full_rounds("Ann Summe", ["yacht", "sixes"], "66666"), "Ann 11111 ones")
    yacht.enter("Summe 12346 ones", *full_rounds("Ann Summe", boxes[1:], "23455"))
    return yacht


@every_language
def test_a_workbook_in_any_language_imports_again(played, language, tmp_path):
    played(f"export -o night.xlsx --language {language.code}")
    labels = [row[0].value for row in load_workbook("night.xlsx")["Cards"].rows if row]
    assert {language.cards["Yahtzee"], language.page["total"]} <= set(labels)
    other = Yacht(tmp_path / "other")
    assert other("import night.xlsx").err == ""
    before, after = ([it["total"] for it in each.json()["players"]] for each in (played, other))
    assert after == before


def test_the_printed_sheet_has_the_boxes_in_the_language(played):
    played("export -o sheet.html --language ko")
    page = Path("sheet.html").read_text("utf-8")
    assert ('class="box">풀' in page, "Full House</th>" in page) == (True, False)


def test_saves_json_transcripts_and_our_csv_are_the_same_in_every_language(tmp_path):
    lines = ["call fh", "22333 fh", "44426", "keep 444", "41 4k", "fix Bob 4k to 4s", "Ann 12346"]
    printed = [f"{it} --json" for it in ("standings", "odds", "games")]
    printed += ["export -o -", "export --format csv -o -", "rules -o -"]
    outputs = []
    for code in ("en", "de", "ja"):
        yacht = Yacht(tmp_path / code)
        yacht(f"new Ann Bob --language {code}")
        yacht(f"play --language {code}", stdin="\n".join(lines))
        outputs.append(
            [yacht.saves_without_times(), *(yacht(f"{it} --language {code}").out for it in printed)]
        )
    assert outputs[1:] == [outputs[0]] * 2


_WATCHED = """
import sys
from scorekeeper.cli.app import run
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
for line in sys.argv[1:]:
    run(line.split())
    languages = [name for name in opened if name.endswith(".toml") and "reasons" not in name]
    print("read", len(languages), file=sys.stderr)
"""


def test_english_entries_read_no_language_file():
    lines = [
        *("new Ann Bob and Cy", "score Ann 44441 fours", "score bo fours 12", "call c full house"),
        *("throw Cy rolled 22335", "keep the twos", "score 333", "fix Ann fours to choice"),
        *("score Ann 4444 fours", "score three fives for Bob", "undo", "card", "export -o -"),
        "score 23456 stor straight",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    notes = finish(subprocess.Popen([sys.executable, "-c", _WATCHED, *lines], **pipes)).err
    *english, foreign = map(int, re.findall(r"(?m)^read (\d+)$", notes))
    assert (english, foreign > 0) == ([0] * (len(lines) - 1), True)
