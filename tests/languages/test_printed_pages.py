"""The sheet and the tally in every language: no English is left, and eight players fit a page."""

import re
from datetime import date
from html import unescape

import pytest
from babel.dates import format_date, get_month_names
from babel.lists import format_list

from scorekeeper.coach.asking import chance_history
from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.seats import new_game
from scorekeeper.files.pages.printable import write_sheet, write_tally_page
from scorekeeper.languages.files import codes, foreign_languages, load
from scorekeeper.records.people import People
from scorekeeper.records.ranking import BY_WINS, By, Ranking
from scorekeeper.records.results import result_of
from scorekeeper.records.tally import results_of, tally_of
from scorekeeper.session import Session
from scorekeeper.store.documents import Filing, Saved, listing_of
from scorekeeper.store.folder import Folder
from tests.naive import UPPER
from tests.records.browser import needs_browser, print_on_one_page
from tests.running import EXAMPLES, with_repeats
from tests.table.tables import Notes

NAMES = [f"Maximilian Ober{end}" for end in ("hauser", "meier", "a", "b", "c", "d", "e", "f")]
LONGEST = RULE_SETS["yatzy"].changed(calls=True, extra_yacht=100, joker="free", tie_break=True)
LEAGUE = Ranking(By.POINTS, (10, 6.5, 3), best=2, min_games=2)


def played(rules, names=NAMES, number=1, rounds=None, ending=()):
    """Everyone calls all that they can, and throws the same. The first has no dice on record."""
    log = Log(new_game(rules, names))
    for box in rules.card[:rounds]:
        is_called = rules.calls and box != rules.card[-1]
        for seat in range(len(names)):
            if seat == 0 and box.key == "ones":
                log.enter(events.Scored(seat, box=box, points=1, called=is_called))
            else:
                log.enter(events.Scored(seat, Throw((1, 2, 3, 4, 6)), box, called=is_called))
    for event in ending:
        log.enter(event)
    return Saved(number, Filing(date(2026, 9, number)), log)


def won(rules, number=1):
    dice = tuple((seat, 6 if seat == 1 else 1) for seat in range(len(NAMES)))
    return played(rules, number=number, ending=[events.TieBreak(dice)])


def tallied(games, ranking=BY_WINS):
    return tally_of(results_of(map(listing_of, games), People()), "In English", ranking)


@pytest.fixture(scope="module")
def mixed_games():
    """They give a tally every remark."""
    classic = RULE_SETS["classic"]
    left = played(RULE_SETS["calls"], number=5, ending=map(events.Left, range(2, 8)))
    left.log.enter(events.TieBreak(((0, 1), (1, 2))))
    return [
        won(LONGEST),
        played(classic, number=2),
        played(RULE_SETS["yacht-dice"], NAMES[:1], 3),
        played(classic, number=4, rounds=3),
        left,
        played(RULE_SETS["calls"], number=6),
        played(classic, number=7, rounds=3, ending=[events.Ended()]),
    ]


@pytest.fixture(scope="module")
def pages(mixed_games, tmp_path_factory):
    """A function that gives every kind of page in a language."""
    short = RULE_SETS["calls"].changed(boxes=(*UPPER, "yacht"))
    story = played(short, NAMES[:2], ending=[events.TieBreak(((0, 1), (1, 2)))])
    chances = chance_history(Session(Folder(tmp_path_factory.mktemp("home")), Notes()), story.log)
    crowd = [played(RULE_SETS["classic"], [*NAMES, "Xu"], number) for number in range(1, 9)]
    rankings = [*map(Ranking, By), LEAGUE, Ranking(min_games=99)]
    tallies = [
        tallied(games, it) for it in rankings for games in (mixed_games, crowd, mixed_games[2:3])
    ]
    result = Saved(8, story.filing, Log(result_of([(NAMES[0], 112), (NAMES[1], 99)], short)))
    return lambda language: [
        *(write_sheet(saved, None, language) for saved in [*mixed_games, crowd[0], result]),
        write_sheet(story, chances, language),
        *(write_tally_page(tally, language) for tally in tallies),
    ]


def text_of(page):
    labels = re.findall('aria-label="(.*?)"', page)
    return unescape(" ".join([re.sub("(?s)<style>.*?</style>|<.*?>", " ", page), *labels]))


def words_in(*texts):
    return {word.casefold() for text in texts for word in re.findall("[A-Za-zÀ-ÖØ-ž]+", text)}


@pytest.mark.parametrize("language", foreign_languages(), ids=lambda it: it.code)
def test_no_english_is_left(pages, language):
    locale = language.code.replace("-", "_")
    own = [
        *(
            form
            for it in language.sheet.values()
            for form in ([it] if type(it) is str else it.values())
        ),
        *language.page.values(),
        *(names[0] for names in language.boxes.values()),
        *language.cards.values(),
        *(format_date(date(2026, 9, day), "full", locale) for day in range(1, 8)),
        *(get_month_names(width, locale=locale)[9] for width in ("wide", "abbreviated")),
        format_list(["A", "B"], locale=locale),
    ]
    allowed = words_in(*(re.sub("{.*?}", " ", text) for text in own), *NAMES, "Xu Yacht")
    shown = pages(language)
    assert words_in(*map(text_of, shown)) - allowed == set()
    assert all(f'<html lang="{language.code}">' in page for page in shown)


def test_a_wall_gets_no_commands_or_settings(pages):
    text = " ".join(map(text_of, pages(load("en"))))
    assert not re.search(r"=|resume|tiebreak|Up to \d+|In English|\bDIE\b", text)
    assert "Games 4 and 6 are unfinished" in text


@pytest.mark.parametrize(
    ("rules", "code", "name"),
    [("yatzy", "en", "Yatzy"), ("yahtzee", "de", "Kniffel"), ("classic", "es", "Yacht")],
)
def test_a_page_is_headed_by_its_own_game(rules, code, name):
    saved = played(RULE_SETS[rules], NAMES[:2])
    for page in (
        write_sheet(saved, None, load(code)),
        write_tally_page(tallied([saved]), load(code)),
    ):
        assert f'<p class="game">{name}</p>' in page
        assert f"<title>{name}, " in page


def test_the_laptop_prints_the_same_pages_under_language(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    saved = Folder(yacht.home).load(1)
    assert yacht("export --format html --language de").out == write_sheet(saved, None, load("de"))
    assert yacht("tally -o - --language pl").out == write_tally_page(tallied([saved]), load("pl"))


@needs_browser
@pytest.mark.parametrize("code", with_repeats(["de", "ja"], codes()))
def test_eight_players_fit_one_page_of_either_size(mixed_games, tmp_path, code):
    language, page = load(code), tmp_path / "page.html"
    evening = [won(RULE_SETS["calls"], number) for number in range(1, 7)]
    for text in (
        *(write_sheet(saved, None, language) for saved in (*mixed_games[:2], evening[0])),
        *(write_tally_page(tallied(games), language) for games in (mixed_games, evening)),
        write_tally_page(tallied(mixed_games, LEAGUE), language),
    ):
        page.write_text(text, "utf-8")
        for paper, height in (("A4", 842), ("Letter", 792)):
            assert round(print_on_one_page(page, paper).mediabox.height) == height
