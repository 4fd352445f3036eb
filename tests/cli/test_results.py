"""Results and early ends through each typed door, and what the next game takes from the last."""

import re

import pytest

from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.replies import as_text_reply
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from tests.cli.typist import Typist
from tests.games import full_rounds
from tests.running import EXAMPLES, Yacht
from tests.table.tables import Notes
from tests.terminal import Terminal

ROUND = ["Ann 44412 fours", "Bob 66612 sixes", "Cy 11234 ones"]


def totals(yacht):
    return {each["name"]: each["total"] for each in yacht.json()["players"]}


def tables(yacht):
    return [(game["players"], game["rules"], game["event"]) for game in yacht.json("games")]


def said(outcome):
    lines = (line for reply in outcome.replies for line in as_text_reply(reply).view(200))
    return " ".join(line.plain for line in lines)


@pytest.fixture
def league(yacht):
    """A live prompt at a finished game with house rules and an event."""
    yacht("result Ann 212 Bob 187 --rules yahtzee --set yacht=60 --event League")
    sitting = Typist(Session(Folder(yacht.home), Notes()), Setup(), is_live=True)
    yield sitting
    sitting.close()


HOUSE = "yahtzee (house rules: yacht=60)"


@pytest.mark.parametrize(
    "words",
    [
        ["Mum", "212", "Mary Lou", "187"],
        ["Mum", "212,", "Mary", "Lou", "187"],
        ["Mum:", "212", "and", "Mary Lou", "=", "187", "points"],
        ["Mum=212;", "Mary Lou", "187"],
        ["Mum 212, Mary Lou 187"],
    ],
)
def test_a_result_is_read_as_people_write_it(yacht, words):
    yacht("result", *words)
    assert totals(yacht) == {"Mum": 212, "Mary Lou": 187}


def test_a_name_of_several_words_needs_quotes_only_the_first_time(yacht):
    yacht("result", "Mary Lou", 100, "Player 2", 90)
    yacht("result Player 2 150 Mary Lou 140")
    assert totals(yacht) == {"Player 2": 150, "Mary Lou": 140}
    assert "Only one total follows" in yacht.refuses("result Kit Ann 100 Mary Lou 90")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        *((f"Mum {it} Dad 187", "from 5 to 589") for it in (0, 4, 590, 2120, -5)),
        ("Mum 304 --rules classic", "from 5 to 303"),
        ("Mum 1576 --rules yahtzee", "from 5 to 1575"),
        ("Mum 375 --rules yatzy", "from 5 to 374"),
        ("Mum 21.2", "no total"),
        ("Mum 212 mum 187", "already in this game"),
        ("Mum 212 Dad", '"Dad" has no total'),
        ("Mum, Dad 187", '"Mum" has no total'),
        ("Mum Dad 187", "Only one total"),
        ("Mum212 Dad 187, Kit 100", "Only one total"),
        ("Mum 212 187", "no name before it"),
        ("212 Mum 187 Dad", "no name before it"),
        (" ".join(f"P{name} 100" for name in "abcdefghi"), "full"),
    ],
)
def test_a_result_that_cannot_be_is_refused(yacht, words, why):
    assert why in yacht.refuses(f"result {words}")
    assert not yacht.home.exists() or yacht.saves() == {}


def test_the_least_and_the_most_are_results(yacht):
    yacht("result Mum 1575 Dad 5 --rules yahtzee")
    assert totals(yacht) == {"Mum": 1575, "Dad": 5}


def test_a_result_is_mended_and_tie_broken_through_each_door(yacht):
    yacht("result Mum 212 Dad 187 Kit 100")
    yacht("fix Dad total 212")
    yacht.enter("tiebreak Mum 2 Dad 6", "fix Kit's total to 101")
    assert (yacht.json()["winners"], totals(yacht)["Kit"]) == (["Dad"], 101)
    assert "from 5 to 589" in yacht.refuses("fix Mum total 600")
    assert "tie-break die" in yacht.refuses("fix Mum 6")
    typist = Typist(Session(Folder(yacht.home), Notes()), Setup(), is_live=True)
    assert "dice are set aside" in said(typist.type("fix Mum 213"))
    assert yacht.json()["winners"] == ["Mum"]
    yacht("undo 4")
    assert totals(yacht) == {"Mum": 212, "Dad": 187, "Kit": 100}
    assert "fix NAME total" in yacht.refuses("undo")
    yacht("edit --rules yahtzee")
    assert (yacht.json()["rules"], totals(yacht)["Mum"]) == ("yahtzee", 212)
    assert "from 0 to 105" in yacht.refuses("edit --rules classic --set boxes=1s,2s,3s,4s,5s,6s")


@pytest.mark.parametrize("words", ["Mum 212 Dad 187", "Mum 212 Dad 212"])
def test_nothing_invents_boxes_for_a_result(yacht, words):
    yacht(f"result {words} --rules yahtzee --set tie_break=true")
    for command in (
        *("score Mum 44441 fours", "throw Mum 12345", "fix Mum fours 12", "undo Mum", "join Kit"),
        *("end", "timeup", "review", "hint", "hint Mum", "odds", "chances"),
    ):
        assert "only totals" in yacht.refuses(command), command
    for command in ("card", "log", "export --format html", "export --chances"):
        assert re.search("(?i)totals only|only the totals", yacht(command).out), command
    assert "/63" not in yacht("card").out and "Ones" not in yacht("export --format html").out
    assert [(it["boxes"], it["bonus"]) for it in yacht.json()["players"]] == [({}, 0)] * 2


def test_a_card_with_boxes_has_no_total_to_mend(yacht):
    yacht("new Ann")
    assert "sum of the boxes" in yacht.refuses("fix Ann total 20")
    header = "players: Ann, Bob\ncopied: Ann, total 200\n"
    assert "none for Bob" in yacht.refuses("import -", stdin=header)
    assert "sum of the" in yacht.refuses("import -", stdin=f"{header}copied: Bob, total 9, 1s 2")


@pytest.mark.parametrize("ending", ["txt", "csv", "xlsx", "json"])
@pytest.mark.parametrize(
    "lines",
    [
        ["result Ann 9 Bob 9 Cy 9 --set upper_bonus=35", "Ann 6", "leave Cy"],
        ["result Ann 9 Bob 9 Cy 9", "Ann 6", "leave Cy", "Bob 5", "rename Ann Total"],
        [*full_rounds("Ann Bob Cy", ["choice"]), "end", "Ann 3"],
        [*ROUND, "Cy 66666 yacht", "leave Cy", "end"],
    ],
)
def test_they_come_back_from_any_export_as_they_stood(yacht, tmp_path, lines, ending):
    def stood(home):
        found = home.json()
        players = [
            [it[key] for key in ("name", "place", "total", "tiebreak")] for it in found["players"]
        ]
        return {**found, "game": None, "players": players}

    yacht("play Ann Bob Cy", stdin="\n".join(lines))
    file, elsewhere = tmp_path / f"game.{ending}", Yacht(tmp_path / "elsewhere")
    if ending == "json":
        file.write_bytes(yacht.saves()[f"{yacht.json()['game']}.json"])
    else:
        yacht("export", "-o", file)
    elsewhere("import", file)
    assert stood(elsewhere) == stood(yacht)
    assert "not saved twice" in yacht("import", file).out


def test_an_export_of_a_game_that_has_ended_or_been_mended_since_is_its_twin(yacht, tmp_path):
    elsewhere, file = Yacht(tmp_path / "elsewhere"), tmp_path / "games.csv"
    yacht("play Ann Bob Cy", stdin="\n".join(full_rounds("Ann Bob Cy", ["ones", "twos", "choice"])))
    for change, difference in [
        ("fix Ann choice 20", None),
        ("end", "an end after round 3"),
        ("result Mum 212 Dad 187", None),
        ("fix Dad total 188", "Dad's total 188, not 187"),
    ]:
        yacht(change)
        yacht("export", "--all", "-o", file, "--force")
        if difference:
            assert difference in elsewhere.refuses("import", file)
        elsewhere("import", file, "--twins", "replace")
        assert elsewhere.json("games") == yacht.json("games")


@pytest.mark.parametrize("is_newer_first", [False, True])
@pytest.mark.parametrize(
    "changes", [["fix Ann ones 11111"], ["undo", *full_rounds("Ann Bob Cy", ["5k"])]]
)
def test_a_transcript_of_a_game_that_has_changed_since_is_its_twin_under_any_name(
    yacht, tmp_path, changes, is_newer_first
):
    lines = full_rounds("Ann Bob Cy", ["ones", "twos", "choice"])
    yacht("play Ann Bob Cy --set tie_break=false", stdin="\n".join([*lines, "end"]))
    files, elsewhere = [tmp_path / "sent.txt", tmp_path / "again.txt"], Yacht(tmp_path / "club")
    yacht("export", "-o", files[0])
    yacht.enter(*changes, *(["end"] if "undo" in changes else []))
    yacht("export", "-o", files[1])
    first, second = reversed(files) if is_newer_first else files
    elsewhere("import", first)
    assert "near twin of game 1" in elsewhere.refuses("import", second)


@pytest.mark.parametrize("ending", ["txt", "csv", "xlsx"])
@pytest.mark.parametrize("is_newer_first", [False, True])
@pytest.mark.parametrize(
    ("game", "mends"),
    [
        (["result Ann 180 Bob 150"], ["fix Ann total 150", "fix Bob total 181"]),
        (["result Ann 180 Bob 150"], ["edit --date 2026-01-04"]),
        (["result Ann 180 Bob 150"], ["result Ann 150 Bob 180 --twins replace"]),
        (
            ["new Ann Bob", "score Ann fours 12", "score Bob sixes 18", "end"],
            ["fix Ann fours 20", "fix Bob sixes 6"],
        ),
    ],
)
def test_an_export_says_which_game_it_was_however_little_is_left_of_that(
    yacht, tmp_path, game, mends, is_newer_first, ending
):
    files, club = [tmp_path / f"{name}.{ending}" for name in "ab"], Yacht(tmp_path / "club")
    for lines, file in zip((game, mends), files, strict=True):
        for line in lines:
            yacht(line)
        yacht("export", "-o", file)
    first, second = reversed(files) if is_newer_first else files
    club("import", first)
    assert "near twin of game 1" in club.refuses("import", second)
    if not is_newer_first:
        club("fix Bob total 99" if "result" in game[0] else "fix Bob sixes 12")
        assert "changes to game 1 are lost" in club("import", second, "--twins", "replace").err
        assert club.json("games") == yacht.json("games")


@pytest.mark.parametrize("saved", ["", "a", "b", "ab"])
@pytest.mark.parametrize("order", ["abc", "cba", "bca"])
def test_of_several_exports_of_a_game_the_newest_is_kept_in_any_order(
    yacht, tmp_path, saved, order
):
    club, file = Yacht(tmp_path / "club"), {name: tmp_path / f"{name}.csv" for name in "abc"}
    lines = ("result Ann 200 Bob 180", "fix Bob total 210", "fix Ann total 190")
    for name, line in zip("abc", lines, strict=True):
        yacht(line)
        yacht("export", "-o", file[name])
    for names in filter(None, (saved, order, order)):
        club("import", *map(file.get, names), "--twins", "replace")
        assert names == saved or club.json("games") == yacht.json("games")
    assert "the older" in club.refuses("import", file["b"])


def test_files_that_differ_about_a_game_and_do_not_say_which_is_newer_are_refused(yacht, tmp_path):
    club, files = Yacht(tmp_path / "club"), [tmp_path / "a.csv", tmp_path / "b.csv"]
    yacht("import", EXAMPLES / "classic-game.txt")
    yacht("export", "-o", files[0])
    yacht(f"fix {yacht.json()['players'][0]['name']} choice 5")
    yacht("export", "-o", files[1])
    with Terminal("--home", club.home, "import", *files, "--twins", "replace") as terminal:
        terminal.wait_for("Import only the file that is right.")
    club("import", files[0])
    for _ in range(2):
        club("import", *files, "--twins", "replace")
        assert club.json("games") == yacht.json("games")


def test_an_event_follows_whoever_changed_it_and_no_old_file_undoes_a_mend(yacht, league, tmp_path):
    table = Yacht(tmp_path / "table")

    def send(line, name):
        table(line)
        table("export", "-o", tmp_path / name, "--force")
        return league.type(f"import {tmp_path / name} --twins replace")

    send("result Pat 201 Gus 115 --event Three", "a.csv")
    yacht("edit 2 --event League")
    assert yacht("import", tmp_path / "a.csv").err == ""
    send("fix Gus total 151", "b.csv")
    assert "before a mend" in str(
        league.type(f"import {tmp_path / 'a.csv'} --twins replace").refusal.reason
    )
    assert [yacht.json("games")[1][key] for key in ("event", "totals")] == ["League", [201, 151]]
    send("edit --event Cup", "c.csv")
    send("fix Gus total 115", "d.csv")
    assert "before a mend" in str(
        league.type(f"import {tmp_path / 'c.csv'} --twins replace").refusal.reason
    )
    assert [yacht.json("games")[1][key] for key in ("event", "totals")] == ["Cup", [201, 115]]
    send("edit --no-event", "d.csv")
    assert yacht.json("games")[1]["event"] is None
    assert "delete 2 first" in str(send("result Pat 99 Gus 98", "e.csv").refusal.reason)
    assert len(tables(yacht)) == 2


@pytest.mark.parametrize("ending", ["txt", "csv"])
def test_a_game_of_one_round_is_the_same_before_and_after_its_end(yacht, tmp_path, ending):
    club = Yacht(tmp_path / "club")
    yacht("play Ann Bob Cy", stdin="\n".join(ROUND))
    yacht("export", "-o", tmp_path / f"a.{ending}")
    yacht("end")
    yacht("export", "-o", tmp_path / f"b.{ending}")
    club("import", tmp_path / f"a.{ending}")
    assert "near twin of game 1" in club.refuses("import", tmp_path / f"b.{ending}")


def test_a_game_that_has_gone_from_its_file_is_told_of_and_no_other_tables_is(yacht, tmp_path):
    club, other, file = Yacht(tmp_path / "club"), Yacht(tmp_path / "other"), tmp_path / "all.csv"
    yacht("result Ann 200 Bob 180")
    errors = []
    for table, line in [
        (other, "result Cy 100 Di 90"),
        (yacht, "result Ann 150 Bob 108"),
        (yacht, "delete 2 --yes"),
    ]:
        table(line)
        table("export", "--all", "-o", file, "--force")
        errors.append(club("import", file).err)
    assert errors[:2] == ["", ""] and "no longer has game 3, which" in errors[2]


def test_anyone_is_stopped_at_a_transcript_that_is_nearly_a_saved_game(yacht, typist, tmp_path):
    text, file = (EXAMPLES / "classic-game.txt").read_text("utf-8"), tmp_path / "again.txt"
    yacht("import -", stdin=text)
    file.write_text(text.replace("O'Brien", "Brian"), "utf-8")
    assert "near twin" in str(typist.type(f"import {file}").refusal.reason)
    assert "near twin" in yacht.refuses("import", file)


def test_a_result_that_has_gone_from_its_file_is_the_twin_of_one_like_it(yacht, tmp_path):
    club, file = Yacht(tmp_path / "club"), tmp_path / "table.csv"
    yacht("result Max 154 Ned 182 Oli 163")
    yacht("export", "--all", "-o", file)
    club("import", file)
    yacht("delete 1 --yes")
    yacht("result Max 145 Ned 182 Oli 163 --date 2020-01-05")
    yacht("export", "--all", "-o", file, "--force")
    assert "near twin of game 1" in club.refuses("import", file)


@pytest.mark.parametrize(
    "words", ["Ann 187 Bob 212", "Ann 212 Bob 187 --rules yahtzee --date 2020-01-19"]
)
def test_a_person_is_stopped_at_a_result_that_its_table_has_typed_anew(league, tmp_path, words):
    table, file = Yacht(tmp_path / "table"), tmp_path / "again.csv"
    table(f"result {words}")
    table("export", "-o", file)
    assert "near twin of game 1" in str(league.type(f"import {file}").refusal.reason)


@pytest.mark.parametrize("refused", ["resume 9", "result Ann 2120 Bob 90", "new Cy Cy"])
def test_an_entry_after_a_refused_switch_of_game_is_asked_about(league, refused):
    league.type(refused, "fix Ann total 100")
    assert "still game 1" in league.question.text
    league.type("n")
    assert (league.totals, league.unsaved) == ([212, 187], [])
    league.type(refused, "fix Ann total 100", "y")
    assert league.totals == [100, 187]


def test_a_result_that_is_typed_again_is_asked_about_or_takes_the_first_ones_place(yacht, league):
    league.type("result Ann 212 Bob 178")
    assert "Game 1 is very like this one" in league.question.text
    league.type("n", "result Ann 212 Bob 187 Cy 150 --twins replace")
    assert (tables(yacht), league.totals) == (
        [(["Ann", "Bob", "Cy"], HOUSE, "League")],
        [212, 187, 150],
    )
    league.type("result Ann 212 Bob 187 Cy 150", "y")
    assert len(tables(yacht)) == 2
    assert "Game 2 is very like" in yacht("result Ann 212 Bob 187 Cy 150 --date 2020-01-01").err
    assert "none was replaced" in yacht.refuses("result Ann 10 Bob 20 --twins replace")


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [
        ("Mum 130 Dad 135 Zoe 214 --date 2026-12-27", True),
        ("Mum 135 Dad 130 Zoe 241", True),
        ("Mom 130 Papa 135 Zoë 241", True),
        ("Mum 130 Dad 153 Zoe 214", True),
        ("Mum 130 Dad 153 Zoe 214 --date 2026-12-27", False),
    ],
)
def test_a_result_that_is_retyped_with_more_than_one_change_is_asked_about(league, words, is_asked):
    league.type("result Mum 130 Dad 135 Zoe 241", "result Ann 99 Bob 98", f"result {words}")
    assert ("Game 2 is very like" in league.question.text) if is_asked else not league.question


@pytest.mark.parametrize("command", ["result Cy 99 Di 98", "new Cy Di"])
def test_a_misspelt_event_is_asked_about(yacht, league, command):
    league.type(f"{command} --event Leage")
    assert 'very like "League"' in league.question.text
    league.type("n", f"{command} --event Leage", "y")
    assert [event for _, _, event in tables(yacht)] == ["League", "Leage"]


def test_a_script_and_each_tally_are_told_of_a_misspelt_event_and_of_no_other(yacht):
    for total, event in enumerate(["Club A", "Club A", "Club B"], start=100):
        assert yacht("result", "Ann", total, "--event", event).err == ""
    assert "very like" in yacht("play", "Ann", "--event", "Clbu A", stdin="").err
    mend = 'edit 4 --event "Club A" joins them'
    assert mend in yacht("tally").err and mend in yacht("tally", "--event", "club a").err
    assert yacht("tally", "--event", "Club B").err == ""
    yacht("result Cy 50 --date 2020-02-02")
    yacht("result", "Cy", 60, "--date", "2020-01-01", "--event", "Club B")
    assert 'edit 5 --event "Club B"' in yacht("tally", "--event", "Club B").err


def test_in_a_terminal_a_result_asks_before_it_leaves_the_league_or_counts_twice(yacht, league):
    for answer, code in [("", 0), ("n", 1)]:
        with Terminal("result", "Ann", "100", "Bob", "90") as terminal:
            terminal.wait_for("last time's rules")
            terminal.enter("", "part of League too?")
            if answer:
                terminal.enter("", "very like this one")
            assert terminal.finish(f"{answer}\r") == code
    assert tables(yacht) == [(["Ann", "Bob"], HOUSE, "League")] * 2
    assert "edit 3 --rules yahtzee --set yacht=60 --event League" in yacht("result Cy 99").err


def test_a_result_leaves_a_live_table_in_its_game_and_a_refused_one_stops_a_script(yacht, typist):
    assert "stays with game 1" in said(typist.type(ROUND[0], "result Mum 212 Dad 187"))
    typist.type(ROUND[1])
    assert (typist.totals, yacht.json()["game"]) == ([12, 18, 0], 1)
    yacht("resume 2")
    yacht.attempt("play", stdin="result Mum 2000 Dad 100\nfix Dad total 101")
    assert totals(yacht) == {"Mum": 212, "Dad": 187}


def test_an_undo_straight_after_a_result_takes_no_turn_unasked(typist):
    typist.type(ROUND[0], "result Mum 212 Dad 187", "undo")
    assert "resume 2 first" in typist.question.text
    typist.type("n", "result Cy 100", ROUND[1], "undo")
    assert (typist.totals, typist.unsaved, typist.question) == ([12, 0, 0], [], None)


def test_no_other_change_that_may_be_meant_for_that_result_reaches_the_tables_game(yacht, typist):
    typist.type(ROUND[0], "result Ann 212 Gus 187", "edit --date 2020-01-05")
    typist.type("fix Gus total 180", "rename Ann Anna", "n", ROUND[1])
    assert (typist.totals, typist.unsaved, typist.game.names[0]) == ([12, 18, 0], [], "Ann")
    assert "2020-01-05" not in yacht("games").out


def test_a_misspelt_name_in_a_result_is_asked_about(yacht, league):
    league.type("result Ann 150 Bbo 201")
    assert "Bbo is a new name, and is like Bob" in league.question.text
    league.type("n")
    assert len(tables(yacht)) == 1


def test_no_game_is_imported_unasked_beside_a_damaged_one_that_it_may_be(yacht, league, tmp_path):
    file = tmp_path / "all.csv"
    yacht("result Cy 100 Di 90")
    yacht("export", "--all", "-o", file)
    (yacht.home / "games/2.json").write_text("{")
    assert "delete 2" in str(league.type(f"import {file}").refusal.reason)
    assert len(yacht.saves()) == 2
    assert "delete 2" in yacht.refuses("import", file)


def test_a_result_on_a_day_to_come_is_asked_about(yacht, league):
    league.type("result Cy 100 --date 2999-01-01")
    assert "has not come yet" in league.question.text
    league.type("n")
    assert len(tables(yacht)) == 1


def test_a_refused_end_holds_no_line_back_and_its_way_back_works(yacht, typist):
    typist.type(*ROUND, "Ann 12345 choice", "end", "Bob 12346 choice")
    assert (typist.unsaved, typist.totals) == ([], [27, 34, 2])
    assert "type undo 2 " in str(typist.type("end").refusal.reason)
    assert "Bob wins with 18 points" in said(typist.type("undo 2", "end"))
    assert "undo end takes that back" in str(typist.type("Ann 12345 choice").refusal.reason)
    assert (typist.unsaved, yacht.json()["ended_after"]) == ([], 1)


@pytest.mark.parametrize("line", ["undo end", "take back the end"])
def test_an_end_is_taken_back_and_the_mends_since_are_not(yacht, typist, line):
    typist.type(*ROUND, "end", "fix Ann fours 16", line, "Ann 12345 choice")
    assert (typist.totals, typist.game.ended_after) == ([31, 18, 2], None)
    yacht("import - --date 2020-01-01 --twins add", stdin=yacht("export").out)
    assert (yacht.json()["game"], totals(yacht)["Ann"]) == (2, 31)
    assert "no end to take back" in yacht.refuses("undo end")


def test_one_undo_after_a_refused_end_is_an_undo(typist):
    typist.type(*ROUND, "Ann 12345 choice", "end", "undo", "end")
    assert (typist.totals, typist.game.ended_after) == ([12, 18, 2], 1)


@pytest.mark.parametrize("line", ["rematch", "new Cy Di", "result Cy 50 Di 60"])
def test_going_on_from_an_old_game_leaves_the_league_only_after_a_question(yacht, league, line):
    league.type("result Cy 99 Di 98 --event Cup", "resume 1", line)
    assert "outside Cup too?" in league.question.text
    league.type("y")
    assert tables(yacht)[2][2] == "League"


def test_a_solo_game_that_ended_early_beats_no_best(yacht):
    yacht("result Ann 10")
    yacht("play Ann", stdin="66666 yacht\nend")
    assert not re.search("Best 10|New", yacht("standings").out)
    assert "no chart" in yacht("export --chances").err and "ended early" in yacht.refuses("chances")
    assert "Ended after round 1 of 12" in yacht("export --format html").out


def test_a_rematch_takes_other_players_and_keeps_the_rules_and_the_event(yacht, league):
    yacht("rematch Cy, Mary Lou and Ann --first Ann")
    yacht("rematch --first Cy")
    assert tables(yacht)[1:] == [
        (["Ann", "Cy", "Mary Lou"], HOUSE, "League"),
        (["Cy", "Mary Lou", "Ann"], HOUSE, "League"),
    ]
    assert "already in this game" in yacht.refuses("rematch Ann ann")


@pytest.mark.parametrize(
    ("flags", "rules", "event", "kept"),
    [
        ("", HOUSE, "League", "keeps the rules and the event of game 1"),
        ("--set yacht=50", "yahtzee", "League", "keeps the rules and the event"),
        ("--rules classic", "classic", "League", "keeps the event of"),
        ("--event Cup", HOUSE, "Cup", "keeps the rules of"),
        ("--no-event", HOUSE, None, "keeps the rules of"),
    ],
)
def test_new_keeps_the_tables_ways_at_the_live_prompt_alone(
    yacht, league, flags, rules, event, kept
):
    assert kept in said(league.type(f"new Cy Di {flags}"))
    yacht("resume 1")
    yacht.enter("new Cy Di")
    assert tables(yacht)[1:] == [(["Cy", "Di"], rules, event), (["Cy", "Di"], "calls", None)]
    assert yacht.attempt("new").code == 2


def test_new_alone_asks_who_is_playing_until_it_is_told(yacht, league):
    league.type("new")
    assert league.type("Cy Cy").beeps and league.question
    league.drop_open_line()
    league.type("Ann, Li", "new", "Ann 44441 fours")
    assert (league.totals, len(tables(yacht))) == ([0, 0], 2)
    league.type("n")
    assert league.totals == [16, 0]
    league.type("new", "y")
    assert tables(yacht)[1:] == [(["Ann", "Li"], HOUSE, "League")] * 2


@pytest.mark.parametrize(
    "lines", [["rematch please"], ["play again with Cy"], ["new", "hang on"], ["rematch Gran"]]
)
def test_talk_or_a_lone_newcomer_is_seated_only_after_a_question(yacht, league, lines):
    league.type(*lines)
    assert re.search("among the players|Gran alone", league.question.text)
    league.type("n")
    assert len(tables(yacht)) == 1


@pytest.mark.parametrize(
    ("answers", "table"), [(("", ""), (HOUSE, "League")), (("1", "n"), ("calls", None))]
)
def test_play_offers_last_times_rules_and_event(yacht, league, answers, table):
    with Terminal("play", "--shuffle") as terminal:
        terminal.wait_for("Who is playing?")
        terminal.enter("Cy", "just Enter for last time's")
        terminal.enter(answers[0], "part of League too?")
        terminal.enter(answers[1], "Cy>")
    assert tables(yacht)[1] == (["Cy"], *table)


@pytest.mark.parametrize("size", [(24, 80), (45, 160)])
def test_the_full_screen_finish_tells_of_a_record(yacht, size):
    yacht("result Ann 100 Bob 90")
    with Terminal("play", rows=size[0], columns=size[1]) as terminal:
        terminal.wait_for("Game over>")
        terminal.enter("result Ann 140 Bob 150", "New record! Best total: Bob, 150 (was Ann, 100).")
        terminal.enter("fix Bob total 130", "New record! Best total: Ann, 140")


def test_the_first_page_of_help_has_five_commands_before_the_rest(yacht):
    first_page = yacht("--help").out.partition("Options")[0]
    assert re.findall(r"^ +yacht (\w+)  ", first_page, re.M) == [
        "play",
        "rules",
        "fix",
        "tally",
        "print",
    ]
    assert len(first_page.splitlines()) < 20


def test_kniffel_points_to_yahtzee_and_to_a_rules_file_that_works(yacht):
    command = re.search(
        r"yacht (rules yahtzee --toml) -o", yacht.refuses("new Ann --rules Kniffel")
    )
    assert 'base = "yahtzee"' in yacht(command[1]).out
