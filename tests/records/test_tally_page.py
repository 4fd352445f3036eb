import random
import re
from html import unescape

import pytest

from scorekeeper.files.pages.charts import Curve, chart_of
from tests.games import full_rounds
from tests.records.browser import needs_browser, print_on_one_page
from tests.records.seasons import add_game, finished
from tests.records.test_sheet import HOSTILE_NAMES
from tests.running import with_repeats

EIGHT = ["Ann", "Bob", "Christopher", "Di", "Ed", "Flo", "Gus", "Zoë"]


def season(yacht, games, folder):
    rng = random.Random(games)
    for game in range(games):
        choices = {name: rng.randint(5, 30) for name in rng.sample(EIGHT, 7 if game else 8)}
        transcript = finished(f"rules: classic\ndate: 2026-03-{game + 1:02}", **choices)
        (folder / f"{game:02}.txt").write_text(transcript, encoding="utf-8")
    yacht("import", folder / "*.txt", "--event=League")


@needs_browser
@pytest.mark.parametrize("games", with_repeats([6, 30], [2, 16]))
def test_eight_players_print_on_one_letter_page(yacht, tmp_path, games):
    page = tmp_path / "season.html"
    season(yacht, games, tmp_path)
    assert f"Wrote the tally of {games} games" in yacht("tally", "-o", page).words
    printed = print_on_one_page(page, "Letter")
    assert f"{yacht.json('tally')['winners'][0]} comes first" in printed.extract_text()


def test_the_page_has_every_total_and_keeps_names_as_text(yacht):
    for _ in range(2):
        yacht("new", *HOSTILE_NAMES, "--rules=classic", "--event=<img src=x>")
        yacht.enter(*full_rounds(HOSTILE_NAMES))
    page = yacht("tally -o -").out
    assert not re.search(r"<script|<link|<img|url\(|@import|https?:", page)
    assert [name for name in HOSTILE_NAMES if name not in unescape(page)] == []
    assert (page.count('<td class="won">32</td>'), page.count("<polyline")) == (16, 8)


@pytest.mark.parametrize(
    ("games", "by", "heading", "bob"),
    [
        (2, "wins", "Running totals", "10, 20"),
        (7, "wins", "Wins so far", "0, 0, 0, 0, 0, 0, 0"),
        (7, "total", "Points behind the leader", "-5, -10, -15, -20, -25, -30, -35"),
        (2, "average", "Average so far", "10.0, 10.0"),
    ],
)
def test_the_chart_shows_the_race(yacht, games, by, heading, bob):
    for _ in range(games):
        add_game(yacht, Ann=15, Bob=10)
    page = yacht(f"tally --by {by} -o -").out
    assert f"<h2>{heading}, by game</h2>" in page
    assert f"<title>Bob: {bob}</title>" in page


def test_a_long_race_is_thinned_and_still_ends_on_its_last_figure():
    chart = chart_of(
        [Curve("Ann", range(10_001)), Curve("Bob", [None] * 10_000 + [7])], range(1, 10_001)
    )
    ann, bob = chart.series
    assert len(ann.points) <= 62 and len(chart.stages) <= 15
    assert (ann.figures[-1], ann.points[-1], bob.figures) == ("10000", (100, 0), ["7"])
    assert chart.stages[-1] == (10_000, 100)


def test_a_page_needs_a_page_s_name_and_replaces_nothing_unasked(yacht, tmp_path):
    add_game(yacht, Ann=15, Bob=10)
    assert "use export" in yacht.refuses("tally", "-o", tmp_path / "season.xlsx")
    yacht("tally", "-o", tmp_path / "season.html")
    assert "--force" in yacht.refuses("tally", "-o", tmp_path / "season.html")
    assert yacht.attempt("tally --open --json").code == 2
    assert yacht("tally --open").out.endswith("yacht-tally.html\n")
    for line in ("print tally", "Print Tally"):
        assert "Wrote the tally of 1 game" in yacht("play", stdin=line).out


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Maximilian Oberhauser", "Maximilian Obermeier"], None),
        (["Ann", "Wilhelmina van der Meulen"], ["Ann", "Wilhelmina van der Me…"]),
        (
            ["Wilhelmina van der Meulen", "Wilhelmina van der Meulenhof"],
            ["Wil… Meulen", "Wil… Meulenhof"],
        ),
        (["W" * 39 + "A", "W" * 39 + "B"], ["WWW…WWA", "WWW…WWB"]),
    ],
)
def test_a_charts_labels_are_whole_or_as_much_as_tells_the_players_apart(names, labels):
    chart = chart_of([Curve(name, [0, 1]) for name in names], [1])
    assert [series.short_name for series in chart.series] == (labels or names)
