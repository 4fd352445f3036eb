"""Phones that read different languages at one table."""

import re

import pytest

from scorekeeper.engine.boxes import FIVES, FOURS, FULL_HOUSE
from scorekeeper.languages.files import foreign_languages, load
from scorekeeper.languages.sentences import Writer
from scorekeeper.web.page_files import PAGE_FILES, page_files, page_in
from tests import naive
from tests.games import full_rounds
from tests.phones.clients import Client, Laptop
from tests.phones.pages import MISFITS, Phone, chromium
from tests.records.browser import needs_browser
from tests.running import with_repeats
from tests.table.tables import new_table

NAMES = ["Quintessa", "Wolfgang", "Xu", "Yu", "Zu", "Vu", "Ku", "Lu"]
ENGLISH = load("en")
CODES = [language.code for language in foreign_languages()]
_WORDS_ON_THE_PAGE = """() => {
  const labelled = [...document.querySelectorAll('[aria-label]')].filter(it => it.offsetParent);
  const list = document.querySelector('select').innerText;
  return [document.body.innerText.replace(list, ''), ...labelled.map(it => it.ariaLabel)].join(' ');
}"""
_CUT_OFF = """() => [...document.querySelectorAll(
  'html, #keypad, #hint, header, nav button, #top > button, #proposal button, ' +
  '#boxes :is(button, span), .back, th[scope=row]'
)].filter(it => it.scrollWidth > it.clientWidth + 1 && it.clientWidth
  || it.matches('#keypad, #hint, #boxes button') && it.scrollHeight > it.clientHeight + 1
).map(it => it.innerText)"""


_FITS_AS_A_REFUSAL = """text => {
  const hint = document.querySelector('#hint');
  Object.assign(hint, {className: 'refusal', textContent: text});
  return hint.scrollHeight <= hint.clientHeight + 1;
}"""


def _words_in(*texts):
    """Those in Latin letters."""
    return {word.casefold() for text in texts for word in re.findall("[A-Za-zÀ-ÖØ-ž]+", text)}


def _filled_in(refusal, language):
    """The refusal with values of an ordinary length."""
    values = dict.fromkeys(["name", "player", "up"], "Wolfgang") | {"boxes": [FOURS, FIVES]}
    values |= dict.fromkeys(["box", "call", "to", "yacht"], FULL_HOUSE)
    values |= dict.fromkeys(["points", "pays", "bonus", "most", "round"], 12)
    values["players"] = ["Wolfgang"]
    return Writer(language).write(refusal, dice=(1, 2, 3, 4, 5), kept=(1, 2), **values)


def _speaking(address, wishes, *seats):
    client = Client(address, *seats)
    client.headers["Accept-Language"] = wishes
    return client


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        ("de-AT,de;q=0.9", "de"),
        ("nb-NO", "no"),
        ("is,da;q=0.8,en;q=0.5", "da"),
        ("zh-TW,zh;q=0.9", "zh-Hant"),
        ("zh-Hant-HK", "zh-Hant"),
        ("zh-Hans-HK", "zh"),
        ("zh-CN", "zh"),
        ("en,fr", "en"),
        ("*", "en"),
    ],
)
def test_a_phone_gets_its_browsers_best_language(phones, wishes, code):
    page = _speaking(phones.address, wishes).ask("/").text
    assert (f'<html lang="{code}">' in page, load(code).page["who"] in page) == (True, True)


def test_the_laptops_language_is_only_for_a_browser_that_asks_for_none_of_ours(phones, choose):
    choose("sv")
    assert '<html lang="sv">' in _speaking(phones.address, "is").ask("/").text
    english = _speaking(phones.address, "en-GB")
    assert '<html lang="en">' in english.ask("/").text
    assert {"key": "full_house", "name": "Full House"} in english.state()["table"]["boxes"]


def test_every_refusal_is_in_the_phones_language(serve, tmp_path):
    game = new_table(tmp_path / "home", "Ann Bob", "classic", max_players=2)
    address, said = serve(game).address, load("ko").refusals
    phone, other = _speaking(address, "ko", "Ann", "Bob"), _speaking(address, "ko")
    assert other.tap("join", "Cy").why == said["table_full"].format(most=2)
    assert other.tap("join", "12345").why == said["line_name_like_dice"]
    assert other.tap("playagain").why == said["not_seated"]
    assert phone.tap("throw", "Bob", dice="12345").why == said["not_their_turn"].format(up="Ann")
    assert phone.tap("points", "Ann", box="ones", points=7).why == said["cannot_pay"].format(
        box=load("ko").boxes["ones"][0], points=7
    )
    assert phone.tap("throw", "Ann", dice="12347").why == said["malformed"]
    assert phone.tap("throw", "Ann", dice="12345", revision="old").why == said["game_moved_on"]
    game.submit("Ann 12345")
    assert phone.tap("throw", "Ann", dice="12345").why == said["may_be_a_repeat"]
    assert said["not_found"] in phone.ask("/sheet/2").text
    assert said["no_key"] in phone.ask("/", Cookie=None).text


def test_each_phones_sheet_has_its_own_boxes(phones, table):
    for line in full_rounds("Ann Bob Cy"):
        table.submit(line)
    sheets = [_speaking(phones.address, code).ask("/sheet/1").text for code in ("de", "en")]
    assert [">Große Straße<" in sheet for sheet in sheets] == [True, False]


def test_the_page_is_small_in_every_language():
    files = sum(len(text.encode()) for text, _ in page_files().values())
    assert max(files + len(page_in(load(code)).encode()) for code in CODES) < 100_000


def test_no_script_has_a_template_string_within_another_which_the_minifier_would_spoil():
    scripts = [it.read_text("utf-8") for it in PAGE_FILES.iterdir() if it.name.endswith(".js")]
    assert len(scripts) > 10
    assert [found for text in scripts for found in re.findall(r"\$\{[^}]*`.*", text)] == []


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@needs_browser
@pytest.mark.parametrize("code", with_repeats(["de"], CODES))
def test_the_page_has_no_english_left_and_fits(browser, code):
    language = load(code)
    words, boxes = language.page, [name for names in language.boxes.values() for name in names]
    allowed = _words_in(*words.values(), *language.refusals.values(), *boxes, *NAMES)
    rules = ["--rules", "yatzy", "--set", "calls=true", "--set", "order=any", "--timer"]
    with Laptop(*NAMES, *rules, "--set", "extra_yacht=100", "--set", "tie_break=true") as laptop:
        phone = Phone(browser, laptop.address, locale=code)

        def check(key, where="#hint"):
            phone.sees(max(re.split("{.*?}", words[key]), key=len).strip(), where)
            assert _words_in(phone.page.evaluate(_WORDS_ON_THE_PAGE)) - allowed == set()
            assert phone.page.evaluate(_CUT_OFF) == []
            if where == "#hint":
                assert phone.page.evaluate(MISFITS) == []

        def box(key):
            phone.touch(phone.page.locator("#boxes button").nth(naive.YATZY["boxes"].index(key)))

        check("who", "h1 >> nth=0")
        phone.tap(NAMES[0])
        check("first_throw_or_call")
        box("choice")
        check("choose_amount")
        phone.touch(phone.page.locator("#amounts .back"))
        phone.tap(words["call"])
        check("choose_call")
        box("big_straight")
        check("called")
        phone.keys("23456")
        check("again_called")
        box("big_straight")
        check("waiting_for_many")
        for name in NAMES[1:]:
            laptop.enter(f"{name} 23456 bs*", f"{name} scores 40")
        phone.keys("66655")
        check("again")
        laptop.enter("timer 0.01", "Time is up")
        check("or_as_they_lie")
        for refusal in language.refusals.values():
            assert phone.page.evaluate(_FITS_AS_A_REFUSAL, _filled_in(refusal, language)), refusal
        phone.tap(words["card"])
        check("total", "#card")
        phone.page.context.close()
    assert phone.faults == []


@needs_browser
@pytest.mark.parametrize("code", with_repeats(["fi"], CODES))
def test_the_tie_break_and_the_finish_have_no_english_left_and_fit(browser, phones, table, code):
    language = load(code)
    boxes = [name for names in language.boxes.values() for name in names]
    allowed = _words_in(*language.page.values(), *boxes, "Ann Bob Cy")
    for line in full_rounds("Ann Bob Cy"):
        table.submit(line)
    phone = Phone(browser, phones.address, "Ann", locale=code)
    for line, key in (("tiebreak Bob 1 Cy 2", "one_die"), ("tiebreak Ann 6", "play_again")):
        table.submit(line)
        phone.sees(language.page[key])
        assert _words_in(phone.page.evaluate(_WORDS_ON_THE_PAGE)) - allowed == set()
        assert phone.page.evaluate(_CUT_OFF) == []
    phone.page.context.close()


@needs_browser
@pytest.mark.parametrize("code", with_repeats(["de"], CODES))
def test_a_proposal_and_tonight_have_no_english_left_and_fit(browser, phones, table, code):
    language, bob = load(code), Client(phones.address, "Bob")
    sheet = [wording for wording in language.sheet.values() if isinstance(wording, str)]
    boxes = [names[0] for names in language.boxes.values()]
    own = [*language.page.values(), *language.proposals.values(), *sheet, *boxes]
    phone = Phone(browser, phones.address, "Ann", locale=code, size=(360, 640))

    def check(text):
        phone.sees(text)
        shown = phone.page.evaluate(_WORDS_ON_THE_PAGE)
        assert _words_in(shown) - _words_in(*own, "Ann Bob Cy") == set()
        assert phone.page.evaluate(_CUT_OFF) == []

    table.submit("Ann 12345")
    table.clock.obey("0.01")
    phone.sees(language.page["hands_off"])
    bob.tap("calltime")
    check(language.proposals["call_time"])
    shown, decline = (phone.page.locator(it).bounding_box() for it in ("#as-shown", "#decline"))
    assert shown["x"] + shown["width"] < decline["x"]
    phone.tap(language.page["card"])
    check(language.page["tonight"])
    phone.tap(language.page["tonight"])
    check(language.sheet["none_finished"])
    phone.page.context.close()


@needs_browser
def test_a_phone_can_pick_another_language_and_keeps_its_seat(browser):
    with Laptop("Ann", "Bob") as laptop:
        phone = Phone(browser, laptop.address, "Ann")
        phone.tap("Seats")
        phone.page.get_by_label("Language").select_option(label="Svenska")
        phone.sees(load("sv").page["yours"])
        phone.tap("Ann")
        phone.box("Kåk")
        phone.tap("28")
        laptop.wait_for("28 in Full House")
        phone.page.context.close()


@pytest.mark.parametrize("code", CODES)
def test_no_sentence_is_left_as_it_is_in_english(code):
    theirs, ours = (it.page | it.proposals | it.refusals for it in (load(code), ENGLISH))
    same = {key for key, text in theirs.items() if text == ours[key]}
    assert {key for key in same if len(_words_in(re.sub("{.*?}", "", ours[key]))) > 1} <= {
        "tie_break"
    }
