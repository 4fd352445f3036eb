"""A command typed at the prompt does what it does in a shell."""

import json
import shlex
import shutil
import zipfile

import pytest

from scorekeeper.cli.registry import COMMANDS, Topic
from scorekeeper.notation.words import SYNONYMS
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, Yacht

SHELL_ONLY = (
    "play",
    "play Ann Bob Cy --timer",
    "card --watch",
    "card --watch --chances",
    "delete 1",
    "print tally",  # no game of this evening is finished
)
EXAMPLE_LINES = [
    line
    for command in COMMANDS.values()
    if command.topic not in (Topic.PROMPT, Topic.SCORE, Topic.MEND)
    for line in command.examples
    if line not in SHELL_ONLY
]
OPENINGS = SYNONYMS | {word: name for name, it in COMMANDS.items() for word in (name, *it.synonyms)}


LINES_WITH_FLAGS = [
    *("new Di Ed --first=ed --set yacht=9 --set calls=no", "new Di --shuffle", "new -- -x"),
    *("odds 4 4 4 2 5 --keep 4 4 --for full house --for 4k --rules yacht-dice --json",),
    *("odds --keep 44 44425 --throws 2 --throws 1", "odds 44425 --keep none"),
    *("export --format JSON", "export -oout.csv", "export --output=game.txt --force"),
    *("chances --target 150 --json", "odds Bob --json", "review --all --json"),
    *("hint Bob --json", "review --json", "games --json", "stats ann --json", "delete 1 -y"),
    *("tally --all --by TOTAL --json", "tally --games 1 --open", "edit 1 --no-event"),
    *("new Di --date 2020-01-02 --event Cabin", "export --games 1-2 --format json"),
    *("replay scores.csv --rules yahtzee --set extra_yacht=50 --blank zero --json",),
    *("replay game.txt --json", "import game.txt game.txt"),
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    yacht = Yacht(tmp_path_factory.mktemp("original"))
    yacht("import", EXAMPLES / "called-game.txt")
    yacht("new Zoe")
    yacht("new Bobby")
    yacht("merge Bobby Bob")
    yacht("play Ann Bob", stdin="44441 4s\n12345")
    shutil.copy(EXAMPLES / "classic-game.txt", yacht.home / "game.txt")
    shutil.copy(EXAMPLES / "season-list.csv", yacht.home / "scores.csv")
    return yacht.home


@pytest.fixture
def table(yacht, original):
    shutil.copytree(original, yacht.home)
    return yacht


def files(yacht):
    paths = [*yacht.home.glob("*.*"), yacht.home / "current"]
    return yacht.saves_without_times(), {path.name: contents(path) for path in paths}


def contents(path):
    """Of a workbook, all but the times at which it and its parts were written."""
    if path.suffix != ".xlsx":
        return path.read_bytes()
    with zipfile.ZipFile(path) as parts:
        return {name: parts.read(name) for name in parts.namelist() if name != "docProps/core.xml"}


@pytest.mark.parametrize("line", [*EXAMPLE_LINES, *LINES_WITH_FLAGS])
def test_a_line_has_the_effect_and_the_reply_of_the_command(table, line, monkeypatch):
    if line.startswith(("hint --win", "hint --target")):  # slow from an empty card
        table("new Ann Bob")
        table.enter(*full_rounds("Ann Bob", BOXES[:9], "66655"))
    # Both run in the same folder, since a reply that names it wraps by the length of its path.
    untouched = shutil.copytree(table.home, table.home.with_name("untouched"))
    monkeypatch.chdir(table.home)
    in_a_shell = table(*shlex.split(line)).out.removeprefix("\ufeff")
    left_by_the_shell = files(table)
    monkeypatch.chdir(untouched.parent)
    shutil.rmtree(table.home)
    monkeypatch.chdir(untouched.rename(table.home))
    at_the_prompt = table("play", stdin=line).out
    assert files(table) == left_by_the_shell
    if line.startswith(("new", "rematch", "resume")):  # in a shell these go on to give advice
        in_a_shell = in_a_shell.partition("Round")[0].partition("Bob wins")[0]
    assert at_the_prompt.startswith(in_a_shell)
    assert in_a_shell


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("odds --throws 1", "as in odds 44425"),
        ("hint --win --target 5", "not both"),
        ("chances --target lots", "'--target': 'lots' is not a valid"),
        ("chances Ann", "only on or off"),
        ("odds 44425 --throws 3", "'--throws': 3 is not in the range"),
        ("odds 44425 --keep", "'--keep' requires an argument"),
        ("standings --nope", "No such option: --nope. For example: standings. Try help standings."),
        ("odds --throws 3", "For example: odds 44425 --keep 444 --throws 1"),
        ("prnt", "If it is a command, type print."),
        ("standings --json=1", "'--json' does not take a value"),
        ("log Ann", "extra argument(s) (Ann)"),
        ("resume two", "'two' is not a valid"),
        ("resume 1 2", "extra argument(s) (2)"),
        ("export --format pdf", "'transcript', 'csv', 'xlsx', 'json', 'html'"),
        ("quit now", "extra argument(s) (now)"),
        ("help me", "not a command"),
        ("play", "already at the table"),
        ("card --watch", "another terminal"),
        ("card --chances", "chances on"),
        *((line, "standard input") for line in ("replay -", "import -", "new Di --rules -")),
    ],
)
def test_a_misused_command_is_refused_in_a_line_with_no_usage_text(table, line, complaint):
    result = table.attempt("play", stdin=f"{line}\nBob ss")
    refusal, _ = result.err.replace("\nNothing was imported.", "").splitlines()
    assert complaint in refusal
    assert "Usage" not in result.out + result.err
    assert table.player("Bob")["total"] == 30


def test_a_transcript_cannot_take_its_rules_from_the_tables_own_lines(table, monkeypatch):
    monkeypatch.chdir(table.home)
    (table.home / "dash.txt").write_text("rules: -\nplayers: Ann")
    assert "from standard input" in table.attempt("play", stdin="replay dash.txt\nBob ss").err
    assert table.player("Bob")["total"] == 30


def test_help_at_the_prompt_explains_every_command_and_enters_nothing(table):
    before = table.saves()
    for word, name in (OPENINGS | {"scores": "standings"}).items():
        command, helped = COMMANDS[name], table("play", stdin=f"help {word}")
        assert helped.words.startswith(f"{name} {command.usage}".strip())
        for part in (*command.paragraphs, *command.examples, *(it.help for it in command.flags)):
            assert part in helped.words
        assert "Usage" not in helped.out
        assert "--home" not in helped.out
        assert table("play", stdin=f"? {word}") == helped
    assert table.saves() == before


def test_help_at_the_prompt_is_one_screen_and_names_every_verb(table):
    shown = table("play", stdin="help").out.partition("Round 1 of 12")[0]
    assert len(shown.splitlines()) <= 21  # above the page's note, the status line and the prompt
    words = shown.replace(",", " ").replace(";", " ").split()
    assert [name for name in COMMANDS if name not in words] == []


def test_json_at_the_prompt_stays_on_one_line(table):
    first_line = table("play", stdin="standings --json").out.splitlines()[0]
    assert json.loads(first_line) == table.json()


def test_a_player_named_like_a_word_of_the_prompt_keeps_their_name(yacht):
    lines = "Pause 44441 4s\nexit 12345 ss\nquit 66666 5k\ncancel 11111 1s"
    yacht("play Pause Exit Quit Cancel", stdin=lines)
    assert [player["total"] for player in yacht.json()["players"]] == [50, 30, 16, 5]


def test_a_mistyped_command_is_offered(table):
    assert "type standings." in table.attempt("play", stdin="stadings").err


def test_the_clock_takes_its_orders_in_a_shell_too(yacht):
    yacht("new Ann Bob")
    assert "on for every round" in yacht("timer on").out
    yacht("throw 12345")
    assert "paused" in yacht("pause").out
    assert "running again" in yacht("play", stdin="resume").out
    assert "cancelled" in yacht("cancel").out
    assert "not running" in yacht.refuses("pause")
