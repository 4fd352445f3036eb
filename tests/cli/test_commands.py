import json
import subprocess
import sys

import pytest
from rich.cells import cell_len

from scorekeeper.cli.commands import MODULES
from scorekeeper.engine.categories import CATEGORIES
from scorekeeper.notation.words import ENTRY_VERBS, OTHER_COMMANDS
from tests.games import AWKWARD_NAMES, full_rounds
from tests.running import EXAMPLES


@pytest.mark.parametrize(("rules", "winner"), [("calls", "Bob"), ("classic", "Ann")])
def test_a_whole_game_by_commands_equals_its_replay(yacht, rules, winner):
    lines = ["throw Ann 44426", "throw 444+25", "throw 444+41", "score 4k", "score Bob 44445 4k"]
    others = [box for box in CATEGORIES if box != "four_of_a_kind"]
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
    shared = {"bonus": 0, "left": False, "call": None, "tiebreak": []}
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


def test_each_entry_is_confirmed_with_what_comes_next(yacht):
    yacht("new Ann Bob")
    assert yacht("score 44441 4s").out == (
        "Ann scores 16 in Fours with 1 4 4 4 4. Total 16.\nRound 1 of 12: Bob is up.\n"
    )
    assert "2 throws left. Open box Pays" in yacht("throw 22255").words
    assert "keeps 2 2 2 and has 2 2 2 2 6: 1 throw left" in yacht("throw 222+26").words
    assert "1 Ann 16 2 Bob 8 8 Round 2" in yacht("score twos").words
    assert "Undone: Bob scores 8 in Twos" in yacht("undo").out
    assert yacht("undo 3").out.count("Undone") == 3
    assert "Redone: Ann scores 16" in yacht("redo").out


def test_the_card_tells_zeros_open_boxes_calls_and_doubles_apart(yacht):
    yacht("new Ann Bob Cy")
    yacht.enter("Ann call 6s", "Ann 66123 6s", "Bob 12345 6s", "Cy 12345 1s")
    yacht.enter("Bob call 1s", "Cy 66662")
    rows = {line[:15].strip(): line[15:].split() for line in yacht("card").out.split("\n")}
    assert rows["Ones"] == ["·", "CALLED", "1"]
    assert rows["Sixes"] == ["24*", "0", "(24)"]
    assert rows["Total"] == ["24", "0", "1"]
    assert rows["Now"] == ["to", "go", "to", "go", "26666"]


def test_the_card_shows_progress_toward_a_bonus(yacht):
    yacht("new Ann --rules yacht-dice --set upper_bonus_at=40")
    yacht("score 66666 6s")
    assert "Bonus 30/40" in yacht("card").words
    assert "and the bonus of 35. Total 75" in yacht("score 55123 5s").words
    assert "Bonus +35" in yacht("card").words


def test_the_standings_show_shared_places_gaps_and_who_owes_a_die(yacht):
    yacht("new Ann Bob Cy")
    yacht.enter(*full_rounds("Ann Bob Cy"), "fix Cy ch --dice 11111", "tiebreak Ann 4")
    assert "=1 Ann 32 4 =1 Bob 32 to throw 3 Cy 21 11" in yacht("standings").words


def test_awkward_names_work_and_show_as_typed(yacht):
    yacht("new", *AWKWARD_NAMES)
    for name in AWKWARD_NAMES:
        assert yacht("score", name, "44441", "chance").out.startswith(f"{name} scores 17")
    for command in ("card", "standings", "log", "review", "games", "export"):
        shown = yacht(command, columns=80 if command == "card" else 200).out
        assert [name for name in AWKWARD_NAMES if name not in shown] == []


def test_eight_long_names_fit_80_by_24_and_stay_distinct(yacht):
    yacht(
        "new",
        *(f"Bartholomew Featherstonehaugh of Ely {n}th" for n in range(2, 10)),
        "--set=upper_bonus=9",
    )
    lines = yacht("card").out.splitlines()
    assert len(lines) <= 23
    assert max(map(cell_len, lines)) <= 80
    assert len({lines[2][at : at + 8] for at in range(16, 80, 8)}) == 8


@pytest.mark.parametrize("columns", [30, 40, 80])
def test_a_narrow_window_splits_the_card_and_cuts_no_number(yacht, columns):
    names = [f"李雷 the {n}th of that name" for n in range(10, 22)]
    yacht("new", *names, "--rules=classic", "--set=yacht=1000")
    yacht.enter(*full_rounds(names, dice="66666"))
    commands = ["card", "standings", "log", "rules", "stats", "games", "review", "odds 12346"]
    shown = {command: yacht(command, columns=columns).out for command in commands}
    assert max(cell_len(line) for out in shown.values() for line in out.split("\n")) <= columns
    for command in ("card", "standings"):
        assert shown[command].split().count("1090") == 13  # twelve totals, and who won with it
    assert "50700551/60466176" in shown["odds 12346"]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("score Ann 4444 4s", "five dice"),
        ("score Ann 44447 4s", "1 to 6"),
        ("score Zed 44441 4s", "choose Ann or Bob"),
        ("call Ann", "names one box"),
        ("fix Ann 4s", "what to change"),
        ("new A B C D E F G H I", "no seat for I"),
        ("new Ann ann", "already in this game"),
        ("new Ann,Bob", "comma"),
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


def test_a_game_keeps_its_own_copy_of_its_rules(yacht, tmp_path):
    file = tmp_path / "ours.toml"
    file.write_bytes((EXAMPLES / "house-rules.toml").read_bytes())
    yacht("new", "Ann", "--rules", file, "--set", "little_straight=26")
    file.unlink()
    assert "scores 26" in yacht("score 12345 ss").out
    for command in ("card", "standings", "rules", "games", "export --format html", "rematch"):
        assert "Harbour (house rules" in yacht(command, columns=200).words
    assert "or five alike" in yacht("rules", columns=200).words


def test_the_log_shows_every_turn_as_it_now_stands(yacht):
    yacht("new Ann Bob")
    yacht.enter("call 4s", "44426", "444+41 4s", "Bob 12345", "timeup", "fix Ann 4s --dice 44444")
    words = yacht("log").words
    assert (
        "1 Ann 24446 444+44 Fours, called 40 40 1 Bob 12345 Little Straight, time up 30 30" in words
    )
    assert "Fixed for Ann: 32 in Fours" in words


def test_the_timer_calls_time(yacht):
    yacht("new Ann Bob")
    yacht("throw Ann 66666")
    assert "Ann scores 50 in Yacht" in yacht("timer 0.05").out
    assert "already up" in yacht.refuses("timer 0.05")


def test_the_timer_stops_when_its_round_ends(yacht):
    yacht("new Ann")
    timer = yacht.start("timer 600")
    assert b"Round 1" in timer.stderr.readline()
    yacht.enter("44441 4s", "12345")
    assert b"Round 1 ended before" in timer.communicate(timeout=60)[0]
    assert yacht.player("Ann")["throws"] == [[1, 2, 3, 4, 5]]


def test_every_command_has_an_example_and_is_a_reserved_word(yacht):
    assert sorted(MODULES) == sorted([*ENTRY_VERBS, *OTHER_COMMANDS])
    listing = yacht("--help").out
    for name in MODULES:
        assert f"\n  {name} " in listing
        assert f"yacht {name}" in yacht(f"{name} --help").out.partition("Example")[2]
    assert "[PLAYER] [DICE] [CATEGORY]" in yacht("help score").out
    assert "[OPTIONS] NAME...\n" in yacht("new --help").out
    assert "yacht play" in yacht("").out


def test_the_shell_completes_commands_and_players(yacht):
    yacht("new Ann Bob")
    for words, count, expected in (("yacht sc", 1, "score"), ("yacht score Bo", 2, "Bob")):
        asked = {"_YACHT_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(count)}
        assert yacht.process("", env=asked).out.split() == [expected]


@pytest.mark.parametrize("command", ["score 44441 4s", "card", "stats", "export", "--help"])
def test_keeping_score_imports_no_heavy_library(yacht, command):
    yacht("new Ann")
    traced = [sys.executable, "-X", "importtime", "-m", "scorekeeper", *command.split()]
    imported = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.split()
    assert "tinydb" in imported
    assert not {"numpy", "prompt_toolkit", "jinja2"} & set(imported)


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Zoe"), ("cp1252", "Zoë")])
def test_other_encodings_get_readable_output_and_lossless_files(yacht, encoding, shown):
    yacht("new Zoë 李雷")
    env = {"PYTHONIOENCODING": encoding}
    lines = yacht.process("card", env=env, encoding=encoding).out.splitlines()
    assert lines[1].split() == [shown, "????"]
    assert lines[2] == "-" * len(lines[1])
    assert json.loads(yacht.process("standings --json", env=env).out)["waiting"] == ["Zoë", "李雷"]
    assert "players: Zoë, 李雷" in yacht.process("export", env=env).out
