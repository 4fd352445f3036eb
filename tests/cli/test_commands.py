import json
import subprocess
import sys

import pytest

from scorekeeper.cli.registry import COMMANDS
from scorekeeper.notation.words import VERBS
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, SHELL_COMMANDS


@pytest.mark.parametrize(("rules", "winner"), [("calls", "Bob"), ("classic", "Ann")])
def test_a_whole_game_by_commands_equals_its_replay(yacht, rules, winner):
    lines = ["throw Ann 44426", "throw 444+25", "throw 444+41", "score 4k", "score Bob 44445 4k"]
    others = [box for box in BOXES if box != "four_of_a_kind"]
    lines += [f"score {line}" for line in full_rounds("Ann Bob", others)]
    lines += ["tiebreak Ann 2 Bob 2", "tiebreak Bob 5", "tiebreak Ann 1"] * (rules == "calls")
    lines += ["fix Bob 4k --dice 33331"] * (rules == "classic")
    yacht(f"new Ann Bob --rules {rules}")
    last = [yacht(line) for line in lines][-1]
    assert f"{winner} wins" in last.words
    transcript = "\n".join([f"rules: {rules}", "players: Ann, Bob", *lines])
    assert {**json.loads(yacht("replay - --json", stdin=transcript).out), "game": 1} == yacht.json()


def test_the_standings_have_the_documented_shape(yacht):
    for line in ("new Ann Bob", "call Ann sixes", "throw Bob 44426", "score Ann 66123"):
        yacht(line)
    shared = {"bonus": 0, "yacht_bonus": 0, "left": False, "call": None, "tiebreak": []}
    shared["kept"] = None
    sixes = {"sixes": {"dice": [1, 2, 3, 6, 6], "called": True, "points": 24}}
    assert yacht.json() == {
        **{"game": 1, "rules": "calls", "status": "playing", "round": 1},
        **{"waiting": ["Bob"], "winners": []},
        "players": [
            {**shared, "name": "Ann", "place": 1, "total": 24, "throws": [], "boxes": sixes},
            {
                **shared,
                "name": "Bob",
                "place": 2,
                "total": 0,
                "throws": [[2, 4, 4, 4, 6]],
                "boxes": {},
            },
        ],
    }


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("score Ann 4444 4s", "five dice"),
        ("score Ann 44447 4s", "1 to 6"),
        ("score Zed 44441 4s", '"Zed" is no player'),
        ("call Ann", "names one box"),
        ("fix Ann 4s", "what to change"),
        ("new A B C D E F G H I", "no seat for I"),
        ("new Ann ann", "already in this game"),
        ("new Ann --first Zed", "No player"),
        ("new Ann --rules missing.toml", "Cannot read missing.toml"),
        ("new Ann --set yatch=3", "did you mean yacht"),
        ("new Ann --set yacht", "KEY=VALUE"),
        ("card --game 9", "no game 9"),
        ("resume 9", "no game 9"),
        ("delete 9 --yes", "no game 9"),
    ],
)
def test_bad_input_is_one_line_exit_1_and_no_change(yacht, command, complaint):
    yacht("new Ann Bob")
    (line,) = yacht.refuses(command).splitlines()
    assert complaint in line


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("Ann rolled 44426", "an entry starts with throw, keep or score"),
        ("actually 44426", "use yacht undo or yacht fix"),
        ("stadings", "did you mean standings?"),
    ],
)
def test_a_word_that_is_no_command_leads_to_one(yacht, command, advice):
    result = yacht.attempt(command)
    assert result.code == 2
    assert advice in " ".join(result.err.replace("│", " ").split())


def test_a_name_with_a_control_character_is_refused_however_it_arrives(yacht):
    yacht("new Ann")
    for command in (["new"], ["join"], ["rename", "Ann"]):
        assert "control" in yacht.refuses(*command, "A\nB")


@pytest.mark.parametrize("command", ["card", "score 44441 4s", "undo", "hint", "export", "play"])
def test_with_no_game_yet_a_command_says_how_to_start(yacht, command):
    assert "yacht new" in yacht.refuses(command)


@pytest.mark.parametrize(
    "command",
    ["scor", "new", "card --nope", "timer 0", "timer nan", "odds 12345 --throws 3", "card --game"],
)
def test_wrong_usage_is_exit_2(yacht, command):
    assert yacht.attempt(command).code == 2


def test_fix_options_may_go_unquoted_or_first(yacht):
    yacht("new Ann")
    yacht("score 44441 4s")
    yacht("fix Ann 4s --dice 4 4 4 2 2 --to full house --called")
    assert yacht.player("Ann")["total"] == 32
    yacht("fix --dice 44433 Ann full house")
    assert yacht.player("Ann")["total"] == 36


@pytest.mark.parametrize("box", ["full house", "full  house,"])
def test_a_fix_flags_value_is_split_into_words_like_any_argument(yacht, box):
    yacht("play Ann", stdin="22333 choice")
    yacht("fix", "Ann", "choice", "--to", box)
    assert list(yacht.player("Ann")["boxes"]) == ["full_house"]


def test_first_turns_the_seats_and_shuffle_keeps_everyone(yacht):
    yacht("new Ann Bob Cy --first b")
    assert yacht.json()["waiting"] == ["Bob", "Cy", "Ann"]
    names = [f"P{n}" for n in range(30)]
    yacht("new", *names, "--shuffle", "--rules", "classic")
    seats = yacht.json("games")[-1]["players"]
    assert seats != names
    assert sorted(seats) == sorted(names)


def test_two_tables_share_a_machine(yacht, tmp_path, monkeypatch):
    yacht("new Ann")
    yacht("new Bob")
    yacht("--game 1 score 44441 4s")
    yacht("score 22222 2s --game=1")
    yacht("new", "Cy", "--home", tmp_path / "Zoë's games")
    assert yacht.json()["waiting"] == ["Bob"]
    assert (tmp_path / "Zoë's games/games/1.json").exists()
    monkeypatch.setenv("YACHT_GAME", "1")
    assert yacht.player("Ann")["total"] == 26
    assert "YACHT_GAME is set" in yacht("new Di").err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have their own data folders")
def test_without_a_home_games_go_in_the_users_data_folder(yacht, tmp_path):
    assert yacht.process("new Ann", env={"YACHT_HOME": ""}).code == 0
    assert (tmp_path / "user/yacht-scorekeeper/games/1.json").exists()


def test_a_game_keeps_its_own_copy_of_its_rules(yacht, tmp_path):
    file = tmp_path / "ours.toml"
    file.write_bytes((EXAMPLES / "house-rules.toml").read_bytes())
    yacht("new", "Ann", "--rules", file, "--set", "little_straight=26")
    file.unlink()
    assert "scores 26" in yacht("score 12345 ss").out
    for command in ("card", "standings", "rules", "games", "rematch"):
        assert "Harbour (house rules" in yacht(command, columns=200).words
    assert "<bdi>Harbour</bdi>" in yacht("export --format html").out
    assert "or five alike" in yacht("rules", columns=200).words


@pytest.mark.parametrize(
    ("table", "ending", "next_to_throw"),
    [
        ("Ann", b"Round 1 ended before", "Ann"),
        ("Ann Bob --rules classic", b"The turn ended before", "Bob"),
    ],
)
def test_the_timer_stops_when_its_round_or_turn_ends(yacht, table, ending, next_to_throw):
    yacht(f"new {table}")
    timer = yacht.start("timer 600")
    assert b"Round 1" in timer.stderr.readline()
    yacht.enter("44441 4s", "12345")
    assert ending in timer.communicate(timeout=60)[0]
    assert yacht.player(next_to_throw)["throws"] == [[1, 2, 3, 4, 5]]


def test_every_command_has_an_example_and_every_verb_is_a_command(yacht):
    assert set(VERBS) <= set(SHELL_COMMANDS)
    listing = yacht("--help").out
    for name in SHELL_COMMANDS:
        assert f"\n│ {name} " in listing
        assert f"yacht {name}" in yacht(f"{name} --help").out.partition("Example")[2]
    assert "[PLAYER] [DICE|POINTS] [BOX]" in yacht("help score").out
    assert "[OPTIONS] NAME... Start a game" in yacht("new --help").words
    assert "yacht play" in yacht("").out


def modules_imported_by(command):
    traced = [sys.executable, "-X", "importtime", "-m", "scorekeeper", *command.split()]
    return subprocess.run(traced, capture_output=True, check=True).stderr.decode().split()


@pytest.mark.parametrize("command", ["score 44441 4s", "card", "stats", "export", "--help"])
def test_keeping_score_imports_no_heavy_library(yacht, command):
    yacht("new Ann")
    imported = modules_imported_by(command)
    assert "tinydb" in imported
    assert not {"numpy", "prompt_toolkit", "jinja2", "openpyxl", "chardet"} & set(imported)


def test_an_entry_loads_neither_the_prompt_nor_the_other_commands(yacht):
    yacht("new Ann")
    imported = modules_imported_by("score 44441 4s")
    unneeded = ("scorekeeper.cli.prompt", "scorekeeper.coach", "scorekeeper.terminal.reports")
    unneeded += ("scorekeeper.records.stats", "scorekeeper.terminal.card")
    unneeded += ("scorekeeper.notation.headers",)
    assert [name for name in imported if name.startswith(unneeded)] == []


def test_every_verb_is_declared_in_the_one_file_that_an_entry_loads():
    files = {COMMANDS[verb].function.__module__ for verb in VERBS}
    assert files == {"scorekeeper.cli.commands.entries"}
