"""A whole made-up evening in Chromium, with nobody at the laptop once it shows the code."""

import io
import random

import pytest
import zxingcpp
from PIL import Image

from scorekeeper.languages.files import load
from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from tests import naive
from tests.phones.clients import Laptop
from tests.phones.pages import EARS, expect
from tests.records.browser import needs_browser
from tests.running import with_repeats

pytestmark = needs_browser

SECONDS = 3000
SHORT_CARD = [*naive.UPPER, "choice"]


class Guest:
    """A person with a phone, who keeps their own record of what they throw."""

    def __init__(self, name, code, phone, boxes):
        self.name, self.phone, self.boxes = name, phone, boxes
        self.words, self.cards = load(code).page, [{}]

    def tap(self, key):
        self.phone.tap(self.words[key])

    def box(self, key):
        self.phone.touch(self.phone.page.locator("#boxes button").nth(self.boxes.index(key)))

    def note(self, box, dice, called=False):
        self.cards[-1][box] = {"dice": [int(die) for die in dice], "called": called}

    def play(self, box, dice, called=False):
        if called:
            self.tap("call")
            self.box(box)
        self.phone.keys(dice)
        self.box(box)
        self.note(box, dice, called)

    def total(self, game):
        return naive.naive_total(self.cards[game], naive.CALLS)[0]


def run_out(clock):
    """Let the running clock's time pass at once, so that the test never races with its bell."""

    def begun_long_ago(clock, game, now):
        return clock._replace(countdown=clock.countdown._replace(running_since=now - SECONDS))

    assert clock.read().countdown.seconds == SECONDS
    clock.change(begun_long_ago)


def scanned(phone):
    """The address in the code that a phone shows under Seats."""
    picture = Image.open(io.BytesIO(phone.page.locator("#code").screenshot()))
    return zxingcpp.read_barcode(picture).text


@pytest.mark.parametrize("boxes", with_repeats([SHORT_CARD], [naive.BOXES]))
def test_four_phones_and_a_television_play_two_timed_games(phone, yacht, boxes):
    chance = random.Random(4)

    def thrown():
        return "".join(chance.choices("123456", k=5))

    def guest(name, code, *seats):
        return Guest(name, code, phone(laptop, *seats, locale=code, script=EARS), boxes)

    def play_round(box, guests):
        for each in guests:
            each.play(box, thrown())
        laptop.read(0)

    options = ["--timer", f"--seconds={SECONDS}", f"--set=boxes={','.join(boxes)}"]
    with Laptop("Ann", "Bob", "Cy", *options) as laptop:
        ann, bob, cy = guest("Ann", "en", "Ann"), guest("Bob", "de", "Bob"), guest("Cy", "ja", "Cy")
        television = phone(laptop, size=(1280, 720), script=EARS)
        television.tap("Just watch")
        play_round("ones", [ann, bob, cy])

        # A latecomer scans Ann's phone, is let in by Bob, and catches up.
        ann.tap("seats")
        assert scanned(ann.phone) == laptop.address
        ann.tap("back")
        di = guest("Di", "de")
        di.phone.page.locator("#new-name").fill("Di")
        di.tap("join")
        television.sees("Seat Di as a new player?")
        bob.tap("agree")
        play_round("ones", [di])
        everyone = [ann, bob, cy, di]

        # Cy throws, and then does not answer the bell.
        ann.play("twos", "22246", called=True)
        bob.play("twos", "22111")
        di.play("twos", "23456")
        cy.phone.keys("66654")
        run_out(Table(Folder(yacht.home), 1).clock)
        for each in everyone:
            each.phone.hears("bell")
        ann.tap("call_time")
        television.sees("Cy: 4 5 6 6 6 goes in Choice, for 27.")
        di.tap("agree")
        cy.note("choice", "66654")
        cy.tap("go_on")

        # Bob's phone is replaced.
        old, bob.phone = bob.phone, phone(laptop, locale="de", script=EARS)
        bob.phone.tap("Bob")
        cy.tap("agree")
        old.sees(bob.words["handed_over"].format(name="Bob"))
        play_round("threes", everyone)
        play_round("fours", everyone)

        # Bob mends his Twos, two rounds late.
        bob.box("twos")
        bob.tap("dice")
        bob.phone.keys("22221")
        bob.note("twos", "22221")
        television.sees("Mended on Bob’s phone")
        for box in boxes[4:]:
            if box != "choice":
                play_round(box, everyone)
        play_round("choice", [ann, bob, di])
        play_round("twos", [cy])
        first = max(everyone, key=lambda each: each.total(0))
        television.sees(f"{first.name} wins!", "#winner")

        # The rematch ends in a tie between Bob and Di.
        cy.tap("play_again")
        ann.tap("agree")
        for each in everyone:
            each.cards.append({})
        for box in boxes:
            for each in everyone:
                each.play(box, "66655" if each in (bob, di) else "11234")
            laptop.read(0)
            if box == "ones":
                television.sees("50:00 ready", "#clock")
        television.sees("Tie-break")
        bob.phone.keys("3")
        di.phone.keys("5")
        television.sees("Di wins!", "#winner")

        wins = {each: (each is first) + (each is di) for each in everyone}
        totals = {each: each.total(0) + each.total(1) for each in everyone}
        order = sorted(everyone, key=lambda each: (wins[each], totals[each]), reverse=True)
        television.sees(f"Tonight · {order[0].name} comes first", "#winner")
        for each in (ann, bob, cy):
            each.tap("tonight")
            cells = each.phone.page.locator("#tonight td:not(:first-child)")
            rows = [(it.name, "2", str(wins[it]), str(totals[it])) for it in order]
            expect(cells).to_have_text([cell for row in rows for cell in row])
        for game, winner in enumerate([first, di]):
            with bob.phone.page.context.expect_page() as opened:
                bob.phone.touch(bob.phone.button(bob.words["sheet"]).nth(game))
            expect(opened.value.locator("h1")).to_contain_text(f"{winner.name} gewinnt")
            expect(opened.value.locator("body")).to_contain_text(load("de").boxes["twos"][0])
            opened.value.close()
        laptop.wait_for("Game over>")
    for game in (0, 1):
        saved = yacht.json(f"standings --game {game + 1}")["players"]
        assert {it["name"]: it["total"] for it in saved} == {
            it.name: it.total(game) for it in everyone
        }
    assert yacht.json("tally")["winners"] == [order[0].name]
