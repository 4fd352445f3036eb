import csv
import io
import json

import pytest

from scorekeeper.cli import listeners
from tests.games import full_rounds
from tests.naive import BOXES
from tests.records.seasons import add_transcript
from tests.running import EXAMPLES

CALLED = EXAMPLES / "called-game.txt"


def finished(yacht, names, *after, rules="classic", before=()):
    lines = [f"rules: {rules}", f"players: {', '.join(names.split())}", *before]
    add_transcript(yacht, "\n".join([*lines, *full_rounds(names), *after]))


def test_a_number_is_never_reused(yacht):
    yacht("new Ann")
    yacht("new Bob")
    yacht("resume 1")
    yacht("delete 2 --yes")
    yacht("new Cy")
    assert [(game["game"], game["players"]) for game in yacht.json("games")] == [
        (1, ["Ann"]),
        (3, ["Cy"]),
    ]


def test_delete_asks_first(yacht):
    yacht("new Ann")
    for answer in ("", "n\n"):
        assert "--yes" in yacht.refuses("delete 1", stdin=answer)
    yacht("delete 1", stdin="y\n")
    assert yacht.json("games") == []


def test_a_rematch_has_the_same_rules_and_the_next_seat_first(yacht):
    yacht("new Ann Bob Cy Di --set yacht=60")
    yacht("leave Cy")
    yacht("rematch")
    first, second = yacht.json("games")
    assert (second["players"], second["rules"]) == (["Bob", "Di", "Ann"], first["rules"])


def test_a_dated_game_is_not_counted_twice(yacht):
    yacht("import", CALLED, EXAMPLES / "solo-game.txt", CALLED)
    assert "already game 1" in yacht("import -", stdin=CALLED.read_text("utf-8").upper()).words
    assert "already game 1" in yacht("import -", stdin=yacht("export --game 1").out).words
    redated = CALLED.read_text("utf-8").replace("2026-12-18", "2026-12-11")
    assert "near twin of game 1" in yacht.refuses("import -", stdin=redated)
    yacht("import - --twins add", stdin=redated)
    assert [game["date"] for game in yacht.json("games")] == [
        "2026-12-18",
        "2026-12-20",
        "2026-12-11",
    ]


def test_one_bad_file_is_named_and_nothing_is_imported(yacht, tmp_path):
    (tmp_path / "bad.txt").write_text("players: Ann\n44441 4s\n44441 4s\n")
    assert 'bad.txt, line 3: "44441 4s"' in yacht.refuses("import", CALLED, tmp_path / "bad.txt")


def test_a_replay_saves_nothing(yacht):
    assert "Bob wins" in yacht("replay", CALLED).out
    assert not yacht.home.exists()


def test_stats_count_finished_games_and_players_who_stayed(yacht):
    finished(yacht, "Ann Bob")
    finished(yacht, "ANN Bob", "fix Bob choice --dice 66666", before=["join Cy", "leave Cy"])
    finished(yacht, "ann", "fix ann yacht --dice 66666")
    finished(yacht, "Ann Bob", rules="calls")  # the tie-break is still to be thrown
    finished(yacht, "Ann", before=["set: yacht=1"])
    rows = [
        [row[key] for key in ("name", "rules", "games", "wins", "average", "best")]
        for row in yacht.json("stats")
    ]
    assert rows == [
        ["Bob", "classic", 2, 2, 39, 46],
        ["ann", "classic", 3, 1, pytest.approx(146 / 3), 82],
        ["Ann", "classic (house rules: yacht=1)", 1, 0, 32, 32],
    ]
    assert "ann 3 1 50% 48.7 82" in yacht("stats").words


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        (
            "Harbour",
            [
                "Harbour (house rules: base=calls, yacht=9)",
                "Harbour (house rules: base=classic, yacht=9)",
            ],
        ),
        (
            "classic",
            ["classic (house rules: base=calls, yacht=9)", "classic (house rules: yacht=9)"],
        ),
    ],
)
def test_rules_of_one_name_on_two_bases_share_no_table(yacht, name, labels):
    header = ["date: 2026-12-18", f"set: name={name}", "set: yacht=9"]
    for base in ("calls", "classic"):
        finished(yacht, "Ann", rules=base, before=header)
    for command in ("stats", "stats Ann"):
        assert [(each["rules"], each["games"]) for each in yacht.json(command)] == [
            (label, 1) for label in labels
        ]
    assert yacht("stats").out.count("Rules:") == 2


def test_a_game_that_everyone_else_left_is_no_win(yacht):
    finished(yacht, "Ann", before=["join Bob", "leave Bob"])
    assert [record["wins"] for record in yacht.json("stats")] == [0]
    assert "classic finished" in yacht("games").words


def test_one_players_stats_show_boxes_yachts_calls_rivals_and_form(yacht):
    calls = ["fix Ann 6s --called", "fix Ann 5s --called", "fix Ann yacht --dice 22222"]
    finished(yacht, "Ann Bob", *calls, rules="calls", before=["date: 2026-12-02"])
    finished(yacht, "Ann Bob", "tiebreak Ann 1 Bob 2", rules="calls", before=["date: 2026-12-01"])
    (record,) = yacht.json("stats an")
    assert (record["yachts"], record["calls"], record["calls_hit"], record["call_points"]) == (
        1,
        2,
        1,
        6,
    )
    assert (record["box_averages"]["sixes"], record["form"]) == (9, [32, 88])
    assert record["head_to_head"] == [{"name": "Bob", "ahead": 1, "behind": 1, "level": 0}]
    assert "Recent form: ▁█" in yacht("stats Ann").out
    assert "did you mean Ann" in yacht.refuses("stats Anm")


@pytest.mark.parametrize(("patience", "shown"), [(0, True), (600, False)])
def test_a_progress_bar_appears_only_when_reading_is_slow(yacht, monkeypatch, patience, shown):
    yacht("new Ann")
    monkeypatch.setattr(listeners, "PATIENCE_SECONDS", patience)
    monkeypatch.setattr(listeners.streams, "can_redraw", lambda stream: True)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert ("Reading games" in yacht("stats").err) == shown


def test_the_csv_has_a_row_per_turn_and_keeps_names_as_text(yacht, tmp_path):
    names = ["Zoë", "=1+1", "@x", "+A", "May 5", 'Say "hi"']
    yacht("import -", stdin="date: 2026-12-18\nplayers: " + ", ".join(names))
    yacht.enter("call 6s", *full_rounds(names, [BOXES[5], BOXES[0]]))
    yacht("export", "-o", tmp_path / "night.CSV")
    data = (tmp_path / "night.CSV").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert ",".join(head) == (
        "game,date,round,player,category,dice,called,points,"
        "rules,house_rules,event,seat,left,tiebreak,cut_short,counts_as,mended_from,begun,exported_by"
    )
    assert (
        ",".join(rows[0])
        == "1,2026-12-18,1,Zoë,sixes,1 2 3 4 6,true,12,calls,,,1,false,,so far,,,,yacht"
    )
    assert [row[3] for row in rows] == ["Zoë", "'=1+1", "'@x", "'+A", "'May 5", 'Say "hi"'] * 2


def test_an_existing_file_is_replaced_only_with_force(yacht, tmp_path):
    yacht("new Ann")
    file = tmp_path / "night.json"
    file.write_text("precious")
    assert "--force" in yacht.refuses("export", "-o", file)
    assert file.read_text("utf-8") == "precious"
    yacht("export", "-o", file, "--force")
    assert json.loads(file.read_text("utf-8")) == yacht.json()


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("night.pdf", "--format"), ("no/night.txt", "no folder"), ("", "is a folder")],
)
def test_an_export_to_a_bad_place_is_refused(yacht, tmp_path, name, complaint):
    yacht("new Ann")
    assert complaint in yacht.refuses("export", "-o", tmp_path / name)
