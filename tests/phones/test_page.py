"""The page in real Chromium, beside a typist at the real prompt."""

import random
from urllib.parse import urlsplit

import pytest

from scorekeeper.engine.rules import RULE_SETS
from tests import naive
from tests.benchmarks.measuring import EIGHT
from tests.phones.clients import Laptop
from tests.phones.pages import MISFITS, expect
from tests.records.browser import needs_browser
from tests.running import with_repeats

pytestmark = needs_browser

LONG_NAMES = [f"{name} Wilhelmina van der Meulen" for name in EIGHT]
_FACES = "dice => dice.map(die => die.dataset.face)"


def _take_turn(phone, style, throws, box, points):
    """Give the taps that it took."""
    before = phone.taps
    if "call" in style:
        phone.tap("Call")
        phone.box(box)
    if style == "points":
        phone.box(box)
        phone.tap(str(points))
        return phone.taps - before
    if style == "three throws":
        phone.keys(throws[0])
        phone.keys(throws[1])
        phone.keep(throws[2][:2])
        phone.keys(throws[2][2:])
    else:
        phone.keys(throws[2])
    phone.box(box)
    return phone.taps - before


@pytest.mark.parametrize("rules", with_repeats(["calls"], RULE_SETS))
def test_a_whole_game_from_two_phones_and_a_typist(phone, yacht, rules):
    chance, naive_rules = random.Random(rules), naive.SETS[rules]
    names = {box.key: box.name for box in RULE_SETS[rules].card}
    cards, taps = {"Ann": {}, "Bob": {}, "Cy": {}}, {}
    styles = ["final dice", "points", "three throws", *["call"] * naive_rules["calls"]]
    with Laptop(*cards, "--rules", rules) as laptop:
        phones = {name: phone(laptop, name) for name in ("Ann", "Cy")}
        assert not phones["Ann"].page.evaluate("isSecureContext")
        for turn in range(len(names)):
            for name, card in cards.items():
                box = chance.choice([key for key in names if key not in card])
                throws = [[chance.randint(1, 6) for _ in range(5)] for _ in range(3)]
                throws[2][:2] = throws[1][:2]
                style = chance.choice(styles) if name in phones and turn < 11 else "final dice"
                points = naive.naive_score(throws[2], box, naive_rules)
                card[box] = {"dice": throws[2], "called": style == "call"}
                if name in phones:
                    count = _take_turn(phones[name], style, throws, names[box], points)
                    taps.setdefault(style, set()).add(count)
                else:
                    laptop.enter(f"Bob {''.join(map(str, throws[2]))} {box}", "Bob scores")
                laptop.wait_for(f"{name} scores")
        totals = {name: naive.naive_total(card, naive_rules)[0] for name, card in cards.items()}
        winner = max(totals, key=totals.get)
        for each in phones.values():
            each.sees(f"{winner} wins!", "#winner")
            expect(each.page.locator("tfoot td")).to_have_text(list(map(str, totals.values())))
    assert {each["name"]: each["total"] for each in yacht.json()["players"]} == totals
    expected = {"final dice": {6}, "call": {8}, "three throws": {16}, "points": {2}}
    assert taps == {style: expected[style] for style in styles}


def test_the_bell_a_tie_break_the_sheet_and_the_rematch(phone, yacht):
    yacht("new Ann Bob")
    yacht.enter(*(f"{name} 22333 {box}" for box in naive.BOXES[:11] for name in ("Ann", "Bob")))
    with Laptop() as laptop:
        ann, bob, television = phone(laptop, "Ann"), phone(laptop, "Bob"), phone(laptop)
        television.tap("Just watch")
        laptop.enter("timer 3000", "clock is running")
        television.sees("49:", "#clock")
        ann.keys("66666")
        ann.keep("66")
        bob.keys("555")
        laptop.enter("timer 0.01", "Enter leaves the phones")
        ann.sees("50 in Yacht", "#bell")
        expect(ann.page.locator("#dice [aria-pressed=true]")).to_have_count(0)
        ann.tap("They lie as shown")
        bob.sees("Hands off the dice!")
        bob.keys("55")
        ann.sees("Tie for first on 89")
        ann.keys("2")
        bob.keys("5")
        for each in (ann, bob, television):
            each.sees("Bob wins!", "#winner")
        expect(ann.page.locator("#standings").get_by_role("img").first).to_have_accessible_name("5")
        with ann.page.context.expect_page() as sheet:
            ann.tap("Printed sheet")
        expect(
            sheet.value.get_by_text("Bob wins with 89 points, on the tie-break.")
        ).to_be_visible()
        sheet.value.close()
        laptop.enter("rematch", "Game 2")
        television.sees("Round 1 of 12")
        ann.keys("12345")
        ann.box("Little Straight")
        television.sees("+30 Little Straight")
    assert (yacht.json()["game"], yacht.player("Ann")["total"]) == (2, 30)


def test_one_phone_with_two_seats_passes_the_keypad_on_and_undoes_its_last_entry(phone, yacht):
    with Laptop("Ann", "Bob", "--rules", "classic") as laptop:
        tablet = phone(laptop, "Bob", "Ann")
        for box in ("Fours", "Ones", "Choice"):
            tablet.keys("44441")
            tablet.box(box)
        tablet.sees("Ann: 17 in Choice. Now Bob.")
        tablet.tap("Undo")
        tablet.sees("Taken back for Ann: 17 in Choice.")
        tablet.box("Ones")
        tablet.sees("Ann: 1 in Ones")
    assert [yacht.player(name)["total"] for name in ("Ann", "Bob")] == [17, 1]


def test_a_slip_is_rubbed_out_and_keys_for_a_changed_turn_are_dropped(phone, yacht):
    with Laptop("Ann", "Bob") as laptop:
        ann = phone(laptop, "Ann")
        ann.keys("441")
        ann.tap("Undo")
        ann.keys("3")
        ann.tap("Rub out")
        laptop.enter("Bob call yacht", "Bob calls")
        ann.sees("Bob calls Yacht", "#calls")
        ann.page.keyboard.type("426")
        ann.sees("Throw 1 of 3")
        assert ann.page.locator("#dice .die").evaluate_all(_FACES) == list("44426")
        ann.keep("44")
        ann.tap("Undo")
        expect(ann.page.locator("#dice [aria-pressed=true]")).to_have_count(0)
        ann.keys("55")
        laptop.enter("Ann 55512", "1 throw left")
        ann.sees("Ann’s turn changed, so the keys were dropped")
        expect(ann.page.locator("#dice .unsaved")).to_have_count(0)
    assert yacht.player("Ann")["throws"] == [[2, 4, 4, 4, 6], [1, 2, 5, 5, 5]]


def test_a_double_tap_counts_once(phone, yacht):
    def double_tap(button, first_shows):
        """The page's own clock stands still, so the second tap is in time on any machine."""
        expect(button).to_be_enabled()
        place = button.bounding_box()
        middle = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
        tablet.page.touchscreen.tap(*middle)
        tablet.sees(first_shows)
        tablet.page.touchscreen.tap(*middle)
        tablet.page.clock.run_for(1300)
        tablet.sees(first_shows)

    yacht("new Ann Bob")
    yacht.enter(*(f"{name} 22333 {box}" for box in naive.BOXES[1:] for name in ("Ann", "Bob")))
    with Laptop() as laptop:
        tablet = phone(laptop, "Bob", "Ann")
        tablet.stop_the_clock()
        double_tap(tablet.button("Ones"), "How many points in Ones?")
        double_tap(tablet.button("Back"), "Key in your five dice")
        tablet.keys("1234")
        double_tap(tablet.button("6"), "Throw 1 of 3")
        double_tap(tablet.button("Ones", exact=False), "Now Bob. Key in")
        double_tap(tablet.button("Undo"), "Taken back for Ann: 1 in Ones.")
        assert yacht.player("Ann")["throws"] == [[1, 2, 3, 4, 6]]
        yacht.enter("Ann ones")
        tablet.sees("Now Bob. Key in")
        yacht.enter("Bob 12346 ones")
        tablet.sees("Now Ann. Throw one die")
        tablet.page.clock.run_for(1100)
        double_tap(tablet.button("5"), "Now Bob. Throw one die")
    assert [yacht.player(name)["tiebreak"] for name in ("Ann", "Bob")] == [[5], []]


def test_keys_pressed_during_a_slow_save_are_dropped_as_a_whole_and_in_words(phone):
    with Laptop("Ann") as laptop:
        ann, held = phone(laptop, "Ann"), []
        ann.stop_the_clock()
        ann.page.route("**/tap", lambda route: held.append(route), times=1)
        ann.keys("66125")
        ann.press_at_once("11")
        while not held:
            ann.page.wait_for_timeout(10)
        held[0].continue_()
        ann.sees("How do the dice lie?")
        ann.press_at_once("134")
        ann.sees("further keys were not taken")
        expect(ann.page.locator("#dice .unsaved")).to_have_count(0)
        ann.page.clock.run_for(1600)
        ann.keys("11134")
        ann.sees("Throw 2 of 3")


def test_a_page_comes_back_to_its_seat_and_its_tap_counts_once(phone, yacht):
    def lose_the_answer(route):
        """The request reaches the laptop, and nothing comes back."""
        url = urlsplit(route.request.url)
        headers = {**route.request.all_headers(), "host": url.netloc}
        assert route.fetch(url=f"http://127.0.0.1:{url.port}/tap", headers=headers).ok
        route.abort()

    with Laptop("Ann", "Bob") as laptop:
        ann = phone(laptop, "Ann")
        ann.page.route("**/tap", lose_the_answer, times=1)
        ann.keys("44426")
        ann.sees("Throw 1 of 3")
    ann.sees("Out of touch")
    ann.keep("444")
    ann.keys("25")
    ann.sees("Not saved yet")
    assert len(yacht.player("Ann")["throws"]) == 1
    ann.page.route("**/tap", lambda route: route.abort())
    with Laptop(listen=laptop.listen) as laptop:
        expect(ann.page.locator("#link")).to_be_hidden()
        ann.page.reload()
        ann.sees("Not saved yet")
        ann.page.unroute("**/tap")
        ann.sees("Throw 2 of 3")
        assert yacht.player("Ann")["throws"] == [[2, 4, 4, 4, 6], [2, 4, 4, 4, 5]]
        laptop.enter("phones off", "Phones are off")
        ann.sees("This table is closed")


def test_a_sleeping_page_closes_its_stream_and_wakes_to_the_whole_state(phone):
    def set_hidden(is_hidden):
        ann.page.evaluate(
            """value => { Object.defineProperty(document, 'hidden', {value, configurable: true});
            document.dispatchEvent(new Event('visibilitychange')); }""",
            is_hidden,
        )

    with Laptop("Ann", "Bob") as laptop:
        ann = phone(laptop, "Ann")
        set_hidden(True)
        laptop.wait_for("Asleep or out of touch: Ann")
        laptop.enter("Bob 12345 ss", "Bob scores")
        set_hidden(False)
        ann.sees("+30 Little Straight", "#strip")


def test_names_stay_text_and_the_page_is_small_and_all_from_the_laptop(phone):
    name = "<img src=x onerror=alert(1)>{box}"
    with Laptop("Ann") as laptop:
        new = phone(laptop)
        new.page.get_by_label("Add your name").fill(name)
        new.tap("Join")
        new.box("Yacht")
        new.tap("50")
        new.sees(f"{name}: 50 in Yacht", "#hint")
        new.tap("Card")
        new.sees(name, "#standings")
        expect(new.page.locator("img")).to_have_count(0)
        loaded = new.page.evaluate(
            "performance.getEntries().filter(it => 'decodedBodySize' in it).map(it => it.toJSON())"
        )
    assert {urlsplit(each["name"]).netloc for each in loaded} == {laptop.listen}
    files = [each for each in loaded if not each["name"].endswith("/tap")]
    assert 30_000 < sum(each["decodedBodySize"] for each in files) < 100_000


_PINNED = """() => [...document.querySelectorAll('#dice button, #keys button, nav button')]
  .filter(it => it.offsetParent).map(it => it.getBoundingClientRect())
  .filter(it => it.left >= 0 && it.top >= 0 && it.right <= innerWidth && it.bottom <= innerHeight)
  .length"""
_LARGEST_TEXT = """() => [...document.querySelectorAll('#playing *')]
  .filter(it => it.offsetParent && [...it.childNodes].some(node => node.data?.trim()))
  .map(it => [parseFloat(getComputedStyle(it).fontSize), it.textContent])
  .reduce((largest, each) => (each[0] > largest[0] ? each : largest))[1]"""
_SCREENS = [(375, 553, "100%"), (360, 640, "200%"), (375, 553, "200%"), (360, 640, "100%")]


@pytest.mark.parametrize(("width", "height", "text_size"), with_repeats(_SCREENS[:2], _SCREENS))
def test_the_dice_and_keys_stay_whole_with_the_longest_card_and_eight_long_names(
    phone, yacht, width, height, text_size
):
    settings = ["calls=true", "order=any", "extra_yacht=100"]
    yacht("new", *LONG_NAMES, "--rules", "yatzy", *(f"--set={each}" for each in settings))
    yacht.enter(*(f"{name}, 66666 yatzy" for name in LONG_NAMES))
    with Laptop("--timer") as laptop:
        ann = phone(laptop, LONG_NAMES[0], size=(width, height))
        ann.page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
        for action, hint in [
            (lambda: ann.tap("Call"), "Which box"),
            (lambda: ann.tap("Call"), "Key in five dice"),
            (lambda: ann.box("Chance"), "How many points"),
            (lambda: ann.tap("25"), "25 in Chance"),
            (lambda: ann.tap("Undo"), "How many points"),
            (lambda: ann.tap("Back"), "Key in five dice"),
            (lambda: ann.box("Yatzy"), "Mend for"),
            (lambda: ann.tap("Move"), "Move Yatzy"),
            (lambda: ann.tap("Points"), "How many points"),
            (lambda: ann.tap("Dice"), "five dice of the turn"),
            (lambda: ann.tap("Back"), "Key in five dice"),
            (lambda: ann.keys("66655"), "Throw 1 of 3"),
            (lambda: laptop.enter("timer 0.01", "Time is up"), "If they lie otherwise"),
        ]:
            action()
            ann.sees(hint, "#hint")
            assert ann.page.evaluate(_PINNED) == 5 + 6 + 4
            assert ann.page.evaluate(_LARGEST_TEXT) == LONG_NAMES[0]
            assert ann.page.evaluate("document.documentElement.scrollHeight") == height
            assert text_size != "100%" or ann.page.evaluate(MISFITS) == []


def test_keys_for_a_throw_that_the_typist_has_just_entered_begin_no_other(phone, yacht):
    with Laptop("Ann") as laptop:
        ann = phone(laptop, "Ann")
        ann.stop_the_clock()
        ann.keys("443")
        laptop.enter("44345 fours", "Ann scores")
        ann.sees("Round 2")
        for key in "45":
            ann.button(key).tap(force=True)
        assert ann.page.locator("#dice .unsaved").count() == 0
