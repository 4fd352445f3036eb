import json

import pytest
from rich.cells import cell_len

from tests.games import AWKWARD_NAMES, full_rounds


def test_each_entry_is_confirmed_with_what_comes_next(yacht):
    yacht("new Ann Bob")
    assert yacht("score 44441 4s").out == (
        "Ann scores 16 in Fours with 1 4 4 4 4. Total 16.\nRound 1 of 12: Bob is up.\n"
    )
    assert "2 throws left. Open box Pays" in yacht("throw 22255").words
    assert "kept 2 2 2 and has 2 2 2 2 6: 1 throw left" in yacht("throw 222+26").words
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
    commands += ["chances", "review --all"]
    commands += ["--help", "standings --help"] * (columns >= 40)
    shown = {command: yacht(command, columns=columns).out for command in commands}
    assert max(cell_len(line) for out in shown.values() for line in out.split("\n")) <= columns
    for command in ("card", "standings"):
        assert shown[command].split().count("1090") == 13  # twelve totals, and who won with it
    assert {"83.8%", "12.63"} <= set(shown["odds 12346"].split())


def test_the_log_shows_every_turn_as_it_now_stands(yacht):
    yacht("new Ann Bob")
    yacht.enter("call 4s", "44426", "444+41 4s", "Bob 12345", "timeup", "fix Ann 4s --dice 44444")
    words = yacht("log").words
    assert (
        "1 Ann 24446 444+44 Fours, called 40 40 1 Bob 12345 Little Straight, time up 30 30" in words
    )
    assert "Fixed for Ann: 32 in Fours" in words


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Zoe"), ("cp1252", "Zoë")])
def test_other_encodings_get_readable_output_and_lossless_files(yacht, encoding, shown):
    yacht("new Zoë 李雷")
    env = {"PYTHONIOENCODING": encoding}
    lines = yacht.process("card", env=env, encoding=encoding).out.splitlines()
    assert lines[1].split() == [shown, "LiLe"]
    assert lines[2] == "-" * 31
    assert json.loads(yacht.process("standings --json", env=env).out)["waiting"] == ["Zoë", "李雷"]
    assert "players: Zoë, 李雷" in yacht.process("export", env=env).out
