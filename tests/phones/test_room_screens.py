"""The television, its voice, and how a proposal shows on a phone, in Chromium."""

import pytest

from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.languages.files import load
from tests.games import full_rounds
from tests.naive import BOXES
from tests.phones.clients import Client
from tests.phones.pages import EARS, MISFITS, expect
from tests.phones.test_proposals import OVER, enter, totals
from tests.records.browser import needs_browser
from tests.running import with_repeats
from tests.table.tables import new_table

pytestmark = needs_browser

NAMES = [
    *("Maximilian Oberhauser", "Maximilian Obermeier", "W" * 39 + "A", "W" * 39 + "B"),
    *("李雷", "Zoë", "Bob", "Wilhelmina van der Meulen-Schimmelpennin"),
]
_HIDDEN = """() => [...document.querySelectorAll(
  '#winner h1, #standings :is(li, .name, .total, .die), #card :is(th, td, bdi), #key, #link'
)].filter(it => it.getClientRects().length).filter(it => {
  const box = it.getBoundingClientRect();
  const isInside = frame => box.left > frame.left - 2 && box.right < frame.right + 2
    && box.top > frame.top - 2 && box.bottom < frame.bottom + 2;
  const frames = ['html', '#card', '#standings', '#winner', '.doing'].map(each => it.closest(each));
  return it.scrollWidth > it.clientWidth + 1
    || !frames.every(each => !each || isInside(each.getBoundingClientRect()));
}).map(it => it.outerHTML)"""
_SIZE = "it => parseFloat(getComputedStyle(it).fontSize)"
_IN_VIEW = """it => { const {left, right, top, bottom} = it.getBoundingClientRect();
  const atHalfHeight = x => document.elementFromPoint(x, (top + bottom) / 2);
  return [left + 3, right - 3].every(x => it.contains(atHalfHeight(x))); }"""
_TABLES = [(players, rules) for players in (1, 2, 3, 5, 8) for rules in ("calls", "yatzy")]


def table_of(home, names, rules="calls", **settings):
    table = new_table(
        home, " ".join(f"P{chr(97 + at)}" for at in range(len(names))), rules, **settings
    )
    for seat, name in enumerate(names):
        table.submit(events.Renamed(seat, name))
    return table


def fill(table, boxes, dice=(1, 2, 3, 4, 6)):
    with table.batch():
        for box in boxes:
            for seat in table.load().game.seated:
                table.submit(events.Scored(seat, Throw(dice), box))


@pytest.mark.parametrize(("width", "height"), with_repeats([(1280, 720)], [(1920, 1080)]))
@pytest.mark.parametrize(("players", "rules"), with_repeats([(2, "calls"), (8, "yatzy")], _TABLES))
def test_a_television_hides_nothing_at_any_stage(
    phone, serve, tmp_path, width, height, players, rules
):
    settings = {"calls": True, "order": "any", "extra_yacht": 100, "tie_break": False}
    table, card = (
        table_of(tmp_path / "home", NAMES[:players], rules, **settings),
        RULE_SETS[rules].card,
    )
    phones = serve(table)
    television = phone(phones, size=(width, height))
    television.tap("Just watch")

    def shows(text, where):
        television.sees(text, where)
        assert television.page.evaluate(_HIDDEN) == []

    for seat in range(players):
        table.submit(events.Called(seat, card[9]))
        table.submit(events.Threw(seat, Throw((1, 2, 3, 4, 6))))
    expect(television.page.locator("#standings .die")).to_have_count(5 * players)
    shows("×2", "#standings")
    fill(table, [card[9]])
    shows("called, and doubled", "#key")
    fill(table, [box for box in card if box != card[9]])
    shows("finishes!" if players == 1 else "share the win!", "#winner")
    expect(television.page.locator("#standings .name")).to_have_text(NAMES[:players])
    phones.close()
    shows("stopped", "#link")
    assert television.page.locator("#link").evaluate(_SIZE) > height / 30
    expect(television.page.locator("#board")).not_to_have_css("opacity", "1")


def test_the_winner_and_a_players_own_column_are_in_view_among_eight(phone, serve, tmp_path):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    table, card = table_of(tmp_path / "home", names, "classic"), RULE_SETS["classic"].card
    fill(table, card[:-1])
    gus = phone(serve(table), "Gus")
    gus.tap("Card")
    assert gus.page.locator("#card .own").evaluate(_IN_VIEW)
    gus.page.locator("#board").evaluate("it => it.scrollTop = 9999")
    for seat in range(8):
        table.submit(events.Scored(seat, box=card[-1], points=50 * (seat == 1)))
    gus.sees("Bob wins!", "#winner")
    for part in ("#winner h1", "#card .own"):
        assert gus.page.locator(part).evaluate(_IN_VIEW), part


def test_after_sound_a_television_speaks_in_its_own_language_and_rings(phone, phones, table):
    def said(key, **values):
        return f"de: {load('de').page[key].format(name='Bob', **values)}"

    television, silent = (phone(phones, locale="de", script=EARS) for _ in range(2))
    ann = phone(phones, "Ann", script=EARS)
    enter(table, ["Ann 12346 ones"])
    for each in (television, silent):
        each.page.locator("#watch").tap()
        each.sees("+1", "#standings")
    television.tap("Ton")
    television.hears("de: Ton")
    enter(table, ["Bob call yacht"])
    television.hears("de: Bob sagt Yacht an")
    enter(table, ["Bob 66666 yacht"])
    television.hears(said("say_yacht", box="Yacht"), said("say_lead"))
    table.clock.obey("0.01")
    television.hears("bell")
    ann.hears("bell")
    rest = [*full_rounds("Cy", ["ones"]), *full_rounds("Ann Bob Cy", BOXES[1:-1])]
    table.clock.obey("off")
    enter(table, rest)
    television.hears(said("say_last_round"))
    enter(table, ["Ann yacht 0", "Bob ones 0", "Cy yacht 0"])
    television.hears("de: Bob gewinnt!")
    silent.hears()


def test_a_browser_with_no_voice_or_sound_follows_the_game_all_the_same(phone, phones, table):
    names = ["speechSynthesis", "SpeechSynthesisUtterance", "AudioContext", "webkitAudioContext"]
    script = (
        f"for (const name of {names}) Object.defineProperty(window, name, {{value: undefined}})"
    )
    television = phone(phones, script=script)
    television.tap("Just watch")
    television.tap("Sound")
    enter(table, ["Ann 66666 yacht*"])
    table.clock.obey("0.01")
    television.sees("Time is up")
    television.sees("+100 Yacht")
    television.tap("Sound")


def test_a_proposal_moves_nothing_under_a_thumb_and_takes_no_key(phone, phones, table):
    def places():
        return ann.page.locator("#boxes button, #keys button, #dice button").evaluate_all(
            "buttons => buttons.map(it => it.getBoundingClientRect().toJSON())"
        )

    enter(table, ["Bob 12345"])
    ann = phone(phones, "Ann", size=(375, 553))
    ann.keys("444")
    before = places()
    Client(phones.address).tap("join", "Di")
    ann.sees("Seat Di as a new player?")
    assert (places(), ann.page.evaluate(MISFITS)) == (before, [])
    ann.keys("12")
    ann.box("Fours")
    ann.sees("Ann: 12 in Fours")
    assert totals(table) == {"Ann": 12, "Bob": 0, "Cy": 0}


def test_a_double_tap_does_not_confirm_what_its_first_half_proposed(phone, phones, table):
    enter(table, ["Ann 44412 fours", "Bob 12345"])
    ann = phone(phones, "Ann")
    ann.stop_the_clock()
    table.clock.obey("0.01")
    place = ann.button("Call time").bounding_box()
    middle = place["x"] + place["width"] - 20, place["y"] + place["height"] / 2
    ann.page.touchscreen.tap(*middle)
    ann.sees("goes in Little Straight")
    ann.page.touchscreen.tap(*middle)
    ann.page.clock.run_for(1000)
    assert (totals(table)["Bob"], ann.page.locator("#agree").is_visible()) == (0, True)
    ann.page.touchscreen.tap(*middle)
    ann.sees("+30 Little Straight", "#strip")


def test_a_mend_after_the_finish_changes_the_winner_once_it_is_agreed(phone, phones, table):
    enter(table, [*OVER, "fix Bob choice 18"])
    ann, bob = phone(phones, "Ann"), phone(phones, "Bob")
    for answer, shown in [("No", "That was not done."), ("Agree", "Bob wins!")]:
        ann.tap("Keypad")
        ann.box("Choice")
        ann.tap("Points")
        ann.tap("7")
        ann.sees("Waiting for another phone")
        bob.sees("Then Bob wins.")
        bob.sees("Ann wins!")
        bob.tap(answer)
        ann.sees(shown)
    assert totals(table) == {"Ann": 23, "Bob": 34, "Cy": 32}


def test_a_shared_phone_that_loses_the_seat_it_shows_gives_its_keys_to_nobody(phone, phones, table):
    shared, new = phone(phones, "Ann", "Bob"), Client(phones.address)
    shared.is_for("Ann")
    new.tap("sit", "Ann")
    Client(phones.address, "Cy").tap("agree")
    shared.sees("Ann’s seat has gone to another phone.")
    shared.press_at_once("44412")
    shared.tap("Go on")
    shared.is_for("Bob")
    assert [player.throws for player in table.load().game.players] == [()] * 3


@pytest.mark.parametrize("others", [["Bob 12345 ss", "Cy 12345 ss"], ["Bob 12345 ss"]])
def test_a_shared_phone_gives_a_leavers_keys_to_nobody(phone, phones, table, others):
    enter(table, others[:1])
    shared = phone(phones, "Ann", "Bob")
    shared.is_for("Ann")
    enter(table, [*others[1:], "Ann leaves"])
    shared.sees("This turn was changed for Ann.", "#question")
    shared.press_at_once("55552")
    shared.tap("Go on")
    assert [player.throws for player in table.load().game.players] == [()] * 3


def test_a_latecomer_on_a_shared_phone_gets_the_keypad_once_someone_has_looked(
    phone, phones, table
):
    enter(table, full_rounds("Ann Bob Cy", ["ones"]))
    shared = phone(phones, "Ann")
    shared.tap("Seats")
    shared.page.get_by_label("Add your name").fill("Di")
    shared.tap("Join")
    shared.tap("Agree")
    shared.sees("Now Di.", "#question")
    shared.tap("Go on")
    shared.is_for("Di")


def test_a_tap_just_as_the_next_game_begins_keys_no_die_into_it(phone, phones, table):
    enter(table, OVER)
    ann, bob, cy = phone(phones, "Ann"), Client(phones.address, "Bob"), Client(phones.address, "Cy")
    ann.stop_the_clock("Finished")
    bob.tap("playagain")
    cy.tap("agree")
    ann.sees("Round 1 of 12")
    ann.page.clock.run_for(600)
    ann.press_at_once("5")
    ann.sees("Those keys were not taken.")
    expect(ann.page.locator("#dice .unsaved")).to_have_count(0)


def test_tapping_on_where_play_again_was_scores_nothing_in_the_next_game(phone, phones, table):
    enter(table, OVER)
    ann, bob = phone(phones, "Ann"), Client(phones.address, "Bob")
    ann.stop_the_clock("Finished")
    place = ann.button("Play again").bounding_box()
    middle = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    ann.page.touchscreen.tap(*middle)
    ann.sees("Waiting for another phone")
    bob.tap("agree")
    ann.sees("Round 1 of 12")
    for _ in range(6):
        ann.page.clock.run_for(700)
        ann.page.touchscreen.tap(*middle)
        assert not ann.page.locator("#amounts").is_visible()
    ann.page.clock.run_for(1100)
    ann.page.touchscreen.tap(*middle)
    ann.sees("How many points")


def test_keys_for_a_turn_that_ended_the_game_cannot_land_on_agree(phone, phones, table):
    enter(table, [*full_rounds("Bob Cy Ann")[:-1], "fix Bob choice 20", "Ann 12346"])
    ann, bob = phone(phones, "Ann"), Client(phones.address, "Bob")
    boxes = ann.page.locator("#boxes").bounding_box()
    enter(table, ["timeup"])
    ann.sees("Ann: 0 in Yacht.", "#board-refusal")
    bob.tap("playagain")
    agree = ann.button("Agree").bounding_box()
    assert agree["y"] + agree["height"] < boxes["y"] + 10


def test_keys_that_the_end_of_the_game_drops_are_told_of_at_the_finish(phone, phones, table):
    enter(table, [*full_rounds("Bob Cy Ann")[:-1], "fix Bob choice 20", "Ann 12346"])
    ann = phone(phones, "Ann")
    ann.keys("66")
    enter(table, ["timeup"])
    ann.sees("Bob wins!")
    ann.sees("Ann’s turn changed, so the keys were dropped.", "#board-refusal")
