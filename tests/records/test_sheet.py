import re
from html import unescape

import pytest

from tests.games import AWKWARD_NAMES, full_rounds
from tests.naive import BOXES, YATZY
from tests.records.browser import as_shown, needs_browser, print_on_one_page
from tests.running import with_repeats

HOSTILE_NAMES = ["<script>alert(1)</script>", "</table>&lt", *AWKWARD_NAMES[:6]]
WIDEST_NAMES = [letter + "W" * 39 for letter in "ABCDEFGH"]
LONGEST_CARD = "--rules=yatzy --set=extra_yacht=100 --set=calls=true --set=tie_break=true"
QUICK_TO_SOLVE = "--set=upper_bonus_at=1"  # the same rows, with far fewer upper sums to tell apart


def export_sheet(yacht, names, path, options="--set=upper_bonus=35", boxes=BOXES):
    yacht("new", *names, *options.split())
    again = [f"tiebreak {name} {6 if seat < 2 else 1}" for seat, name in enumerate(names)]
    calls = [f"fix {name} choice --called" for name in names]
    yacht.enter(*full_rounds(names, boxes), *calls, *again, f"tiebreak {names[0]} 2 {names[1]} 5")
    yacht("export", "-o", path)


@needs_browser
def test_chromium_shows_the_standings_with_names_as_text(yacht, tmp_path):
    export_sheet(yacht, HOSTILE_NAMES, tmp_path / "night.html")
    page = as_shown(tmp_path / "night.html")
    table = re.search(r'<table id="standings">.*?<tbody>(.*?)</tbody>', page, re.DOTALL)[1]
    rows = [" ".join(unescape(re.sub("<.*?>", " ", row)).split()) for row in table.split("</tr>")]
    assert rows[:3] == [
        "1 </table>&lt 48 6 5",
        "2 <script>alert(1)</script> 48 6 2",
        "2 Mary Ann 48 1",
    ]
    assert page.count("<polyline") == 8
    assert not re.search(r"<script|<link|<img|url\(|@import|https?:", page)


@needs_browser
@pytest.mark.parametrize(
    "names", with_repeats([HOSTILE_NAMES, WIDEST_NAMES], [[name[:16] for name in WIDEST_NAMES]])
)
def test_eight_players_print_on_one_page(yacht, tmp_path, names):
    page = tmp_path / "night.html"
    export_sheet(yacht, names, page)
    for paper, height in (("A4", 842), ("Letter", 792)):
        printed = print_on_one_page(page, paper)
        assert round(printed.mediabox.height) == height
        assert "Little Straight" in " ".join(printed.extract_text().split())


@needs_browser
@pytest.mark.parametrize("names", with_repeats([WIDEST_NAMES], [HOSTILE_NAMES]))
def test_eight_players_print_on_one_letter_page_with_the_longest_card(yacht, tmp_path, names):
    page = tmp_path / "night.html"
    export_sheet(yacht, names, page, f"{LONGEST_CARD} --set=joker=forced", YATZY["boxes"])
    printed = print_on_one_page(page, "Letter")
    assert "Yatzy bonus" in " ".join(printed.extract_text().split())


@needs_browser
@pytest.mark.parametrize(
    ("options", "boxes"),
    with_repeats(
        [(f"{LONGEST_CARD} {QUICK_TO_SOLVE}", YATZY["boxes"])], [("--rules=calls", BOXES)]
    ),
)
def test_the_chances_print_on_the_same_page(yacht, tmp_path, options, boxes):
    page = tmp_path / "night.html"
    export_sheet(yacht, HOSTILE_NAMES, page, options, boxes)
    yacht("export", "--chances", "--force", "-o", page)
    printed = print_on_one_page(page, "Letter")
    assert "Their chance to win" in " ".join(printed.extract_text().split())


@needs_browser
def test_eight_players_without_dice_print_on_one_page(yacht, tmp_path):
    page = tmp_path / "night.html"
    yacht("new", *WIDEST_NAMES, "--set=upper_bonus=35")
    results = [f"{box} {20 if box == 'choice' else 0}" for box in BOXES]
    yacht.enter(*(f"{name} {result}" for result in results for name in WIDEST_NAMES))
    yacht("export", "-o", page)
    printed = print_on_one_page(page)
    assert " ".join(printed.extract_text().split()).count("dice unknown") == 96


@needs_browser
def test_a_printed_name_keeps_its_letters(yacht, tmp_path):
    page = tmp_path / "night.html"
    yacht("new Sofia Jeffrey")
    yacht("export", "-o", page)
    printed = print_on_one_page(page)
    assert {"Sofia", "Jeffrey"} <= set(printed.extract_text().split())


def test_an_unfinished_game_is_marked_so(yacht):
    yacht("new Ann Bob")
    sheet = yacht("export --format html").out
    assert "Unfinished game: round 1 of 12" in sheet
    assert "Final standings" not in sheet
