"""The README's and the docs' examples, run."""

import doctest
import re
import shlex
import shutil
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from scorekeeper.cli.registry import COMMANDS
from scorekeeper.coach.answers import Move
from scorekeeper.engine.boxes import CHOICE
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Player, Turn
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.settings import SETTINGS, spelt
from scorekeeper.notation.boxes import EVERY_BOX, read_box
from scorekeeper.notation.words import SYNONYMS
from tests.coach.coaches import coach_for
from tests.games import CARD, table
from tests.running import EXAMPLES, ROOT, SHELL_COMMANDS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(kind):
    pages = [page for page in PAGES if blocks(page, kind)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def table_under(heading, page):
    text = (ROOT / "docs" / page).read_text("utf-8").partition(f"# {heading}\n")[2]
    rows = re.search(r"(?:^\|.*\n)+", text, re.M)[0].splitlines()
    return [[cell.strip() for cell in row.strip("|").split(" | ")] for row in rows[2:]]


@pages_with("console")
def test_commands_print_what_the_page_shows(yacht, page, tmp_path, monkeypatch):
    """A page's commands run in order, from no games. A line of ... stands for any lines."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ yacht", "".join(blocks(page, "console")), flags=re.M)[1:]:
        arguments, _, expected = example.partition("\n")
        result = yacht.attempt(*shlex.split(arguments))
        printed = "".join(f"{line.rstrip()}\n" for line in (result.out + result.err).splitlines())
        pattern = "(?:.*\n)*".join(map(re.escape, expected.split("...\n")))
        assert re.fullmatch(pattern, printed), f"yacht{arguments}\n{printed}"


@pages_with("pycon")
def test_python_examples_give_what_the_page_shows(page):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, "", "", 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pages_with("yacht")
def test_transcripts_and_entry_lines_are_accepted(yacht, page):
    for block in blocks(page, "yacht"):
        header = "" if "players:" in block else "players: Ann, Bob\n"
        yacht("replay -", stdin=header + block)


@pages_with("toml")
def test_rules_files_are_accepted(yacht, page):
    for block in blocks(page, "toml"):
        assert "house rules" in yacht("rules -", stdin=block).out


@pytest.mark.parametrize(
    ("file", "ending"),
    [
        ("called-game.txt", "Bob wins with 158 points, on the tie-break."),
        ("classic-game.txt", "O'Brien wins with 163 points."),
        ("spoken-game.txt", "Grandma May wins with 184 points."),
        ("solo-game.txt", "Ann finishes with 178 points."),
        ("yahtzee-game.txt", "Ann wins with 497 points."),
    ],
)
def test_the_example_games_play_to_the_end(yacht, file, ending):
    assert f"\n\n{ending}\nFinished · Replay" in yacht("replay", EXAMPLES / file).out


def test_the_table_of_settings_matches_the_code():
    assert table_under("Settings", "rules.md") == [
        [f"`{key}`", setting.meaning, setting.choices]
        + [spelt(rules.settings[key]) for rules in RULE_SETS.values()]
        for key, setting in SETTINGS.items()
    ]


def test_the_table_of_cards_matches_the_code():
    rows = table_under("Other cards", "rules.md")
    assert {name: boxes for names, boxes in rows for name in re.findall("`(.*?)`", names)} == {
        name: ", ".join(box.name for box in rules.card[6:]) for name, rules in RULE_SETS.items()
    }


def test_the_table_of_short_forms_matches_the_code():
    for name, forms in table_under("Boxes", "entries.md"):
        assert {read_box(form, EVERY_BOX).name for form in re.findall("`(.*?)`", forms)} == {name}


def test_the_table_of_everyday_words_matches_the_code():
    meanings = SYNONYMS | {word: it.name for it in COMMANDS.values() for word in it.synonyms}
    for words, verb in table_under("Everyday words", "entries.md"):
        assert {meanings[word] for word in re.findall("`(.*?)`", words)} == {verb.strip("`")}


def test_what_the_manual_says_about_calls_is_what_the_solver_finds():
    coach, gains = coach_for(table("Ann")), Counter()
    for count in range(2, 13):
        for filled in combinations(CARD, 12 - count):
            turns = tuple(Turn(box, (Throw((1, 2, 3, 4, 6)),), False, 0) for box in filled)
            options = coach.before_throw(Player("Ann", CARD, 0, turns))
            best = max(options.values())
            gains[count] += options[Move("no_call")] < best
            assert options.get(Move("call", CHOICE), best) == best
    assert table_under("What best play says about calls", "coaching.md") == [
        [str(count), f"{gains[count]} of {comb(12, count)}"] for count in range(2, 10)
    ]
    assert gains[10] == gains[11] == gains[12] == 0


def test_every_command_and_flag_is_in_the_manual():
    rows = re.findall(r"^\| `(\w+)(.*)", (ROOT / "docs/commands.md").read_text("utf-8"), re.M)
    for name, command in SHELL_COMMANDS.items():
        row = " ".join(rest for first, rest in rows if first == name)
        flags = [flag for each in command.flags for flag in each.opts]
        assert row, name
        assert [flag for flag in flags if flag not in row] == [], name


def test_the_architecture_page_names_every_part_of_the_package():
    named = {row[0].strip("`/") for row in table_under("Layers", "architecture.md")}
    assert named == {
        path.name for path in (ROOT / "scorekeeper").glob("[!_]*") if path.name != "py.typed"
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]


def test_the_pictures_are_what_the_program_shows():
    pytest.importorskip("termios", reason="the pictures are taken in a POSIX pseudo-terminal")
    from tests.picture import photographs

    stale = [path.name for path, now in photographs().items() if path.read_text("utf-8") != now]
    assert stale == [], "run python -m tests.picture"


def test_the_paper_sheet_on_the_page_is_the_example():
    shown = blocks(ROOT / "docs/spreadsheets.md", "csv")
    assert shown == [(EXAMPLES / "paper-card.csv").read_text("utf-8")]
