from datetime import date, datetime
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.summary import summarise
from scorekeeper.files.json_shapes import tally_shape
from scorekeeper.records import games
from scorekeeper.records.people import People
from scorekeeper.records.ranking import By, Ranking
from scorekeeper.records.tally import results_of, tally_of
from scorekeeper.store.documents import Filing, Saved, listing_of
from scorekeeper.store.folder import Folder
from tests.games import full_rounds, played_logs
from tests.records.seasons import add_game, finished


@given(st.lists(played_logs(), max_size=4), st.sampled_from([By.WINS, By.TOTAL, By.AVERAGE]))
def test_a_tally_is_the_sums_of_its_games(logs, by):
    saves = [Saved(number, Filing(date.min), log) for number, log in enumerate(logs, start=1)]
    tally = tally_shape(tally_of(results_of(map(listing_of, saves), People()), "", Ranking(by)))
    summaries = [summarise(saved.game, saved.number) for saved in saves]
    games = [game for game in summaries if game["status"] == "finished"]
    games = [game for game in games if sum(not p["left"] for p in game["players"]) > 1] or games
    stayed = [{p["name"]: p["total"] for p in game["players"] if not p["left"]} for game in games]
    assert tally["games"] == [game["game"] for game in games]
    assert {player["name"] for player in tally["players"]} == {n for each in stayed for n in each}
    merits = []
    for player in tally["players"]:
        name = player["name"]
        totals = [each[name] for each in stayed if name in each]
        wins = sum(name in g["winners"] and len(s) > 1 for g, s in zip(games, stayed, strict=True))
        assert player["scores"] == [each.get(name) for each in stayed]
        assert (player["games"], player["wins"], player["total"]) == (
            len(totals),
            wins,
            sum(totals),
        )
        assert (player["average"], player["best"]) == (sum(totals) / len(totals), max(totals))
        average = Fraction(sum(totals), len(totals))
        merits.append({"wins": (wins, sum(totals)), "total": sum(totals), "average": average}[by])
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    assert [player["place"] for player in tally["players"]] == places == sorted(places)
    assert tally["winners"] == [each["name"] for each in tally["players"] if each["place"] == 1]


@pytest.mark.parametrize(("by", "winner"), [("wins", "Ann"), ("total", "Bob"), ("average", "Cy")])
def test_the_winner_depends_on_what_is_counted(yacht, by, winner):
    add_game(yacht, Ann=21, Bob=20)
    add_game(yacht, ann=21, Bob=20)
    add_game(yacht, Ann=5, Bob=25, Cy=24)
    assert yacht.json(f"tally --by {by}")["winners"] == [winner]
    assert f"{winner} comes first" in yacht(f"tally --by {by}").out


def test_the_screen_has_each_game_s_totals_and_marks_the_wins(yacht):
    add_game(yacht, "--date 2026-01-09", Ann=20, Bob=20)
    add_game(yacht, "--date 2026-01-02", Ann=9, Cy=30)
    words = yacht("tally --all").words
    assert "2 2026-01-02 ★ 30 9 · 1 2026-01-09 · ★ 20 ★ 20" in words
    assert "1 Cy 1 1 30 30.0 30 2 Ann 2 1 29 14.5 20 3 Bob" in words


def test_different_rules_and_unfinished_games_get_a_note(yacht):
    add_game(yacht, Ann=20, Bob=10)
    assert yacht("tally").err == ""
    add_game(yacht, header="set: yacht=60", Ann=20, Bob=10)
    yacht("rematch")
    result = yacht("tally --json")
    assert "different rules (classic and calls (house rules: yacht=60))" in result.err
    assert "Game 3 is unfinished, and not counted" in result.err


@pytest.mark.parametrize("by", ["wins", "total", "average"])
def test_a_solo_game_does_not_decide_a_shared_tally(yacht, by):
    add_game(yacht, Ann=30, Bob=5)
    add_game(yacht, Ann=19, Bob=20)
    add_game(yacht, header="set: yacht=60", Bob=30)
    result = yacht(f"tally --by {by}")
    assert "Ann comes first" in result.out
    assert result.err == "Game 3 is solo, and not counted beside the shared games.\n"
    assert yacht.json("tally --games 3")["winners"] == ["Bob"]


def test_leavers_and_ties_are_named_with_a_line_that_works(yacht, tmp_path):
    yacht("new", "Ann", "Mary Lou", "Cy")
    yacht.enter("leave Cy", *full_rounds(["Ann", "Mary Lou"]))
    line = 'resume 1, then tiebreak Ann DIE "Mary Lou" DIE.'
    assert yacht("tally").err.endswith(f"once its tie-break is entered: {line}\n")
    yacht.enter('tiebreak Ann 6 "Mary Lou" 2')
    assert yacht("tally").err == "Cy left game 1, and has no score there.\n"
    assert "Cy left game 1" in yacht("tally -o -").out


def test_with_nothing_finished_there_is_no_winner_and_no_page(yacht):
    assert "no game yet" in yacht.refuses("tally")
    yacht("new Ann Bob")
    assert yacht.json("tally") == {"games": [], "by": "wins", "winners": [], "players": []}
    assert "no game is finished yet" in yacht("tally").out
    assert "no tally to print" in yacht.refuses("tally --open")


def test_by_default_it_is_the_current_game_s_event(yacht):
    for options in ("--date 2020-01-01 --event Cabin", "", "--event cabin"):
        add_game(yacht, options, Ann=20, Bob=10)
    assert yacht.json("tally")["games"] == [1, 3]
    assert yacht.json("tally --game 2")["games"] == [2, 3]


@pytest.fixture
def play_at(yacht, monkeypatch):
    def play(*moments):
        for moment in moments:
            clock = type("Clock", (), {"now": lambda now=moment: datetime.fromisoformat(now)})
            monkeypatch.setattr(games, "datetime", clock)
            add_game(yacht, Ann=20, Bob=10)

    return play


def evening(yacht, number):
    return yacht.json(f"tally --game {number}")["games"]


def test_an_evening_runs_past_midnight(yacht, play_at):
    play_at("2026-01-01 21:00", "2026-01-02 19:00", "2026-01-02 23:50")
    play_at("2026-01-03 00:30", "2026-01-03 05:59", "2026-01-03 10:00")
    assert [evening(yacht, number) for number in (1, 2, 5, 6)] == [[1], *[[2, 3, 4, 5]] * 2, [6]]
    assert "The evening of 2026-01-02" in yacht("tally --game 4").out
    yacht("edit 4 --date 2026-01-02")
    assert sorted(evening(yacht, 4)) == [2, 3, 4, 5]


def test_the_small_hours_keep_their_own_date_if_nobody_played_the_day_before(yacht, play_at):
    add_game(yacht, "--date 2026-01-02", Ann=20, Bob=10)
    add_game(yacht, "--date 2026-01-03", Ann=20, Bob=10)
    play_at("2026-01-03 00:30")
    assert evening(yacht, 3) == [2, 3]


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_the_first_and_last_dates_have_starting(yacht, day):
    add_game(yacht, f"--date {day}", Ann=20, Bob=10)
    assert evening(yacht, 1) == [1]


def play(yacht, **choices):
    lines = finished(**choices).split("\n", 2)[2]
    return yacht(f"play {' '.join(choices)} --rules classic", stdin=lines).words


def test_the_finish_shows_the_evening_from_its_second_game_on(yacht):
    add_game(yacht, "--date 2020-01-01", Ann=30, Bob=10)
    assert "evening" not in play(yacht, Ann=20, Bob=10)
    assert play(yacht, Ann=7, Bob=18, Cy=5).endswith(
        "The evening after 2 games: Bob 1 win, 28; Ann 1 win, 27; Cy 5."
    )


def test_the_finish_finds_the_evening_without_reading_a_long_history(yacht, monkeypatch):
    play(yacht, Ann=20, Bob=10)
    for day in range(1, 29):
        yacht(f"import - --date 2020-02-{day} --twins add", stdin=finished(Ann=30, Bob=10))
    read, real = [], Folder.listing
    monkeypatch.setattr(Folder, "listing", lambda *given: read.append(given[1]) or real(*given))
    assert "after 2 games: Ann 2 wins, 40" in play(yacht, Ann=20, Bob=10)
    assert not set(read) & set(range(2, 21))
    yacht(f"edit 3 --date {yacht.json('games')[0]['date']}")
    assert "after 3 games" in yacht("play").out
    yacht("delete 1 --yes")
    assert "after 2 games: Ann 2 wins, 50" in yacht("play").out
    (yacht.home / "cache/catalogue").write_text("damaged")
    assert "after 2 games: Ann 2 wins, 50" in yacht("play").out
