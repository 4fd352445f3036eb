"""A whole league: its tables, its records, and what each kind of game counts in."""

import re
import shutil
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine import events
from scorekeeper.engine.game import total
from scorekeeper.engine.log import Log
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import status
from scorekeeper.errors import IllegalError, StorageError
from scorekeeper.records.evenings import evening_so_far
from scorekeeper.records.results import result_of
from scorekeeper.store.documents import Filing, encode
from scorekeeper.store.folder import Folder
from scorekeeper.web.tonight import games_tonight
from tests.games import full_rounds, play_randomly, random_entry, rules_with, seeds
from tests.records import league
from tests.running import Yacht, with_repeats

RANKINGS = [
    (by, scale, best, least)
    for by, scale in [
        ("wins", ()),
        ("total", ()),
        ("average", ()),
        ("points", ()),
        ("points", (10, 6, 3)),
    ]
    for best, least in [(None, 1), (5, 1), (None, 28), (7, 24)]
]
FIGURES = {"best_totals": "total", "best_turn": "points", "most_yachts": "yachts"}
FIGURES |= {"longest_run": "wins", "widest_win": "margin", "closest_win": "margin"}


def flags_for(by, scale, best, least):
    flags = f"--points {','.join(map(str, scale))}" if scale else f"--by {by}"
    return f"{flags} --min-games {least}" + (f" --best {best}" if best else "")


def table_in(yacht, selection, ranking):
    players = yacht.json(f"tally {selection} {flags_for(*ranking)}")["players"]
    places = [player["place"] or len(players) + 1 for player in players]
    assert places == sorted(places)
    figures = {player["name"]: (player["place"], player[ranking[0]]) for player in players}
    return {name: (place, it and round(it, 6)) for name, (place, it) in figures.items()}


def books_in(yacht, selection=""):
    return {
        book["rules"]: {
            key: sorted((it[figure], it["name"], it["date"], it["game"]) for it in book[key])
            for key, figure in FIGURES.items()
            if book[key]
        }
        for book in yacht.json(f"records {selection}")
    }


def check(yacht, year):
    for ranking in RANKINGS:
        assert table_in(yacht, "--event League", ranking) == league.table(year, *ranking), ranking
    assert books_in(yacht) == {rules: league.book(year, rules) for rules in league.RULES}


@pytest.fixture(scope="module", params=with_repeats([1], [2, 3, 4, 5, 6]))
def sundays(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    yacht = Yacht(folder / "home")
    return yacht, league.play_a_year(yacht, folder, request.param)


def test_every_table_and_record_of_a_year_is_right_here_and_after_each_export(sundays, tmp_path):
    yacht, year = sundays
    assert len({game.day for game in year}) == 40
    shared = {game.kind for game in year if list(game.places.values()).count(1) > 1}
    assert len(shared) > 1 and {game.kind for game in year} == {"whole", "paper", "result", "ended"}
    assert {None, 1} <= {place for place, _ in league.table(year, "wins", least=28).values()}
    check(yacht, year)
    march = [game for game in year if game.day.startswith("2026-03")]
    assert table_in(yacht, "2026-03", ("points", (), None, 1)) == league.table(march, "points")
    assert books_in(yacht, "2026-03")["classic"] == league.book(march, "classic")
    for game in year:
        yacht("export", "--game", game.number, "-o", tmp_path / f"{game.number:03}.txt")
    for ending in ("csv", "xlsx"):
        yacht("export", "--all", "-o", tmp_path / f"year.{ending}")
    for ending in ("csv", "xlsx", "txt"):
        elsewhere = Yacht(tmp_path / ending)
        assert "Zoe counts as Zoë" in elsewhere("import", tmp_path / f"*.{ending}").out
        check(elsewhere, year)
        elsewhere("import", tmp_path / "year.csv", tmp_path / "year.xlsx", tmp_path / "*.txt")
        assert elsewhere.json("games") == yacht.json("games")


def test_the_screen_and_the_page_have_the_table_first_and_the_same_figures(sundays):
    yacht, year = sundays
    ranking = ("points", (10, 6, 3), 7, 24)
    command = f"tally 2026 {flags_for(*ranking)}"
    screen, page = yacht(command, columns=120).out, yacht(f"{command} -o -").out
    text = " ".join(re.sub("(?s)<style>.*?</style>|<.*?>", " ", page).split())
    for name, (place, points) in league.table(year, *ranking).items():
        row = rf"{place or '[-–]'} +{name} +(\d+ games )?{round(points, 2):g} "
        assert re.search(row, "\n".join(screen.splitlines()[:12])), screen
        assert re.search(row, text.partition("The games")[0])
    assert len(screen.splitlines()) < 40
    assert len(re.findall('<th scope="row" class="box">[0-9]', page)) > 40


def save(home, logs):
    folder = Folder(home)
    for number, log in logs.items():
        while folder.highest_number() + 1 < number:  # so that each game keeps its number
            folder.delete(folder.add(encode(Filing(date.min), log)))
        folder.add(encode(Filing(date(2026, 1, number)), log))
    return Yacht(home)


def any_game(rng, rules, kind):
    log = Log(new_game(rules, ["Ann", "Bob"]))
    if kind == "ended":
        for _ in range(rng.randint(1, 40)):
            play_randomly(log, rng, tries=1, upsets=0)
        while not log.game.ended_after and status(log.game) == "playing":
            with suppress(IllegalError):
                log.enter(events.Ended())
            with suppress(IllegalError):
                log.enter(random_entry(rng, log.game, upsets=0))
    play_randomly(log, rng, upsets=0)
    if kind == "result":
        totals = [(player.name, total(player, rules)) for player in log.game.players]
        return play_randomly(Log(result_of(totals, rules)), rng, upsets=0)
    return log


@given(seeds, st.lists(st.sampled_from(["whole", "result", "ended"]), max_size=3))
def test_no_result_or_early_end_enters_a_figure_that_it_is_kept_out_of(tmp_path_factory, rng, more):
    rules = rules_with(rng.choice(["calls", "yahtzee"]), {"calls": True})
    kinds = ["whole", "result", "ended", *more]
    logs = {
        at: any_game(rng, rules, kind) for at, kind in enumerate(rng.sample(kinds, len(kinds)), 1)
    }
    not_ended = {at: log for at, log in logs.items() if not log.game.ended_after}
    with_cards = {at: log for at, log in not_ended.items() if not log.game.is_result}
    every, whole, cards = (
        save(tmp_path_factory.mktemp("home"), games) for games in (logs, not_ended, with_cards)
    )

    def figures(yacht, command, *keys):
        found = yacht.json(command)
        rows = found["players"] if command.startswith("tally") else found
        return {row.get("name"): [row[key] for key in keys] for row in rows}

    def agree(other, command, *keys):
        return figures(every, command, *keys) == figures(other, command, *keys)

    assert every.json("records") == whole.json("records")
    assert agree(whole, "stats Ann", "average", "best", "form")
    assert agree(whole, "tally --all", "average", "best")
    assert agree(whole, "tally --all --by average --best 2 --min-games 3", "place", "average")
    assert agree(cards, "records", "best_turn", "most_yachts", "most_yachts_in_a_game")
    of_boxes = "box_averages", "yachts", "yacht_bonus", "calls", "calls_hit", "call_points"
    assert agree(cards, "stats Bob", *of_boxes)
    ann = sum(total(log.game.players[0], rules) for log in logs.values())
    assert figures(every, "tally --all", "games", "total")["Ann"] == [len(logs), ann]
    assert figures(every, "stats Ann", "games")["Ann"] == [len(logs)]
    assert figures(whole, "stats Ann", "games")["Ann"] == [len(not_ended)]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        *((f"tally --points={scale}", "empty") for scale in ("", ",")),
        *((f"tally --points {scale}", "not a scale") for scale in ("10,", "10,,3", "ten", "3,-1")),
        ("tally --points 3,6,10", "a lower place earns more"),
        ("tally --points 0,0", "nobody earns"),
        ("tally --points 3,1 --by total", "leave out --by total"),
        ("tally 10 6 3", "not a year or a month"),
        ("tally --best 0", "1 or more"),
        ("tally --min-games 0", "1 or more"),
        ("tally 2026 --since 2025", "Give either"),
        ("tally 2026-13", "not a date"),
        *((f"{it} 1999", "in that selection") for it in ("tally", "records", "stats", "stats Mum")),
        ("records --event Cabin -o -", "No game is in that selection"),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(yacht, command, why):
    yacht("result Mum 212 Dad 187")
    assert why in yacht.refuses(command)


def test_three_thirds_of_a_point_are_level_with_a_whole_one(yacht):
    for points in (100, 110, 120):
        yacht(f"result Ann {points} Bob {points} Cy {points} --rules classic")
    yacht("result Di 100 Ed 90 --rules classic")
    assert yacht.json("tally --points 1")["winners"] == ["Ann", "Bob", "Cy", "Di"]


def test_a_solo_game_adds_to_no_run_of_wins(yacht):
    for totals in ("Ann 100 Bob 90", "Ann 110", "Ann 120 Bob 80"):
        yacht(f"result {totals}")
    assert re.search(r"Longest run of wins +2 games +Ann", yacht("records").out)


def test_an_old_game_took_no_record_from_a_later_one(yacht):
    yacht("result Ann 200 Bob 90 --date 2026-01-04")
    yacht("result Ann 100 Bob 95 --date 2026-01-11")
    yacht("resume 1")
    assert "New record" not in yacht("fix Bob total 91").out


def test_an_event_is_one_in_any_case_and_print_takes_a_ranking(yacht, tmp_path):
    for points, event in enumerate(["League", "League", "LEAGUE"], start=100):
        yacht(f"result Ann {points} Bob {points - 50} --event {event}")
    yacht("print", "tally", "--points", "10,6", "-o", tmp_path / "league.html")
    page = (tmp_path / "league.html").read_text("utf-8")
    assert page == yacht("tally --points 10 6 -o -").out
    assert "League" in page and "30 place points" in page


def test_nobody_wins_with_too_few_games(yacht):
    yacht("result Mum 212 Dad 187")
    assert yacht.json("tally --min-games 2")["winners"] == []
    for where in ("", "-o -"):
        assert "Nobody has played enough games" in yacht(f"tally --min-games 2 {where}").out


def test_a_players_name_wins_over_a_year(yacht):
    yacht("result", "Class of 2026", 212, "Dad", 187, "--date=2025-01-01")
    assert [each["name"] for each in yacht.json("stats Class of 2026")] == ["Class of 2026"]
    assert len(yacht.json("stats 2025")) == 2
    assert [each["name"] for each in yacht.json("stats Dad 2025-01")] == ["Dad"]


def test_nobody_is_ranked_without_a_damaged_game(yacht):
    for line in ("Mum 300 Dad 100", "Mum 150 Dad 160"):
        yacht(f"result {line}")
    (yacht.home / "games/1.json").write_text("{")
    for command in ("tally", "tally --all -o -", "records"):
        assert "Game 1 is damaged" in yacht.refuses(command)
    assert yacht.json("tally --games 2")["winners"] == ["Dad"]
    assert "New record" not in yacht("result Mum 200 Dad 170").out


@pytest.mark.parametrize("later_games", [1, 8])
@pytest.mark.parametrize("is_cache_lost", [False, True])
def test_no_evening_or_export_goes_without_a_damaged_game(yacht, later_games, is_cache_lost):
    for number in range(2 + later_games):
        yacht(f"result Mum {100 + number} Dad {200 + number}")
    folder, path = Folder(yacht.home), yacht.home / "games/1.json"
    last, sound = folder.load(2 + later_games), path.read_bytes()
    path.write_text("{")
    if is_cache_lost:
        shutil.rmtree(folder.cache, ignore_errors=True)
    assert evening_so_far(folder, last) is None
    with pytest.raises(StorageError, match="Game 1 is damaged"):
        games_tonight(folder, (last.number,))
    assert "Game 1 is damaged" in yacht.refuses("export --all")
    path.write_bytes(sound)
    assert len(evening_so_far(folder, last).games) == 2 + later_games


def news(result):
    return re.findall(r"New record! (.*?\))\.", result.words)


def test_the_finish_tells_each_record_that_has_fallen_and_no_other(yacht):
    assert news(yacht("result Mum 120 Dad 100")) == []
    assert news(yacht("result Mum 100 Dad 120 --twins add")) == []  # equalled
    assert news(yacht("result Ann 300 Bob 100 --rules classic")) == []
    assert news(yacht("result Mum 109 Dad 110")) == [
        "Longest run of wins: Dad, 2 games (was Mum, 1 game)",
        "Closest win: Dad, by 1 point (was Mum, by 20 points)",
    ]
    assert news(yacht("fix Mum total 121")) == [
        "Best total: Mum, 121 (was Mum, 120)",
        "Closest win: Mum, by 11 points (was Mum, by 20 points)",
    ]
    assert news(yacht("standings")) == news(yacht("fix Mum total 121"))
    lines = [*full_rounds("Mum Dad", ["yacht", "choice"], "66666"), "fix Mum choice called"]
    ended = yacht("play Mum Dad", stdin="\n".join([*lines, "fix Mum yacht called", "end"]))
    assert ("Mum wins with 160 points" in ended.out, news(ended)) == (True, [])


def test_the_finish_reads_no_old_game_twice_and_misses_no_change_to_one(yacht, monkeypatch):
    for day in range(1, 21):
        yacht(f"result Mum {100 + day} Dad {200 - day} --date 2020-01-{day}")
    read, real = [], Folder.listing
    monkeypatch.setattr(Folder, "listing", lambda *given: read.append(given[1]) or real(*given))
    assert "Best total: Mum, 250 (was Dad, 199)" in news(yacht("result Mum 250 Dad 170"))
    assert not set(read) & set(range(1, 11))
    yacht("fix Dad total 260 --game 3")
    assert news(yacht("standings")) == []
    yacht("delete 3 --yes")
    assert "Best total: Mum, 250 (was Dad, 199)" in news(yacht("standings"))
    (cache,) = yacht.home.glob("cache/scorelines*")
    cache.write_bytes(cache.read_bytes().replace(b"199", b"299"))
    assert "Best total: Mum, 250 (was Dad, 199)" in news(yacht("standings"))


def test_further_yahtzees_count_and_the_book_prints_names_as_text(yacht):
    yacht(
        "import",
        "-",
        stdin="\n".join(
            [
                "rules: yahtzee",
                "players: <b>, Bob",
                *(
                    f"copied: {name}, "
                    + ", ".join(f"{box} {points.get(box, 0)}" for box in boxes)
                    + bonus
                    for boxes in [rules_with("yahtzee", {}).boxes]
                    for name, points, bonus in [
                        ("<b>", {"yacht": 50, "choice": 9}, ", yacht_bonus 200"),
                        ("Bob", {"choice": 9}, ""),
                    ]
                ),
            ]
        ),
    )
    (book,) = yacht.json("records")
    assert [book[key][0]["yachts"] for key in ("most_yachts", "most_yachts_in_a_game")] == [3, 3]
    assert "Most Yahtzees in one game 3 <b>" in yacht("records").words
    page = yacht("records -o -").out
    assert "<bdi>&lt;b&gt;</bdi>" in page and "50 in Yahtzee" in page
    german = yacht("records -o - --language de").out
    assert '<html lang="de">' in german and not re.search(
        r"Record|Best |win\b|points", german.partition("</style>")[2].replace("winner", "")
    )


def test_an_imported_merge_gives_way_to_two_who_have_met_here(yacht, tmp_path):
    yacht("result Bobby 200 Ann 100")
    yacht("result Bob 100 Ann 150")
    yacht("merge Bobby Bob")
    yacht("merge Bobby Bob")  # which holds already
    yacht("export", "--all", "-o", tmp_path / "all.csv")
    elsewhere = Yacht(tmp_path / "elsewhere")
    elsewhere("result Bob 120 Bobby 130")
    assert "Bobby is not merged into Bob here" in elsewhere("import", tmp_path / "all.csv").err
    assert len(elsewhere.json("tally --all")["players"]) == 3


def test_a_merge_comes_with_games_that_are_saved_already_unless_it_was_undone(yacht, tmp_path):
    club, file = Yacht(tmp_path / "club"), tmp_path / "all.csv"
    yacht("result Bobby 200 Ann 100")
    for line in ("result Bob 100 Ann 150", "merge Bobby Bob"):
        yacht(line)
        yacht("export", "--all", "-o", file, "--force")
        club("import", file)
    assert len(club.json("tally --all")["players"]) == 2
    club("merge --undo Bobby")
    club("import", file)
    assert len(club.json("tally --all")["players"]) == 3
