"""The two kinds of phone in the simulation: one that only sends taps, and the page in Chromium.

`holder` is the person whom the keypad is promised to be for, and who so does not tap their name.
"""

import json
from contextlib import contextmanager

from tests.phones.clients import Client, tap_in
from tests.phones.pages import Phone, expect


class BarePhone:
    """It writes each tap from the last state that it was shown, and sends some of them twice."""

    def __init__(self, address):
        self._client, self._waiting, self._is_cut_off = Client(address), None, False
        self.holder, self._sent = None, []

    def close(self):
        """It holds no connection."""

    def _tap(self, do, person, **fields):
        self._waiting = tap_in(self._state, do, person.name, **fields)
        if not self._is_cut_off:
            self.wait_until_saved()

    def wait_until_saved(self):
        if self._waiting:
            self._sent.append(json.dumps(self._waiting))
            self._waiting = None
            for body in (self._sent[-1], self._sent[len(self._sent) // 2]):  # and an old one again
                answer = self._client.send(body)
                assert answer.status == 200, answer.why

    def wait_to_show(self, summary, phase):
        self._state = self._client.state()

    @contextmanager
    def cut_off(self):
        self._is_cut_off = True
        yield
        self._is_cut_off, self._waiting["waited"] = False, 60

    def sit(self, name):
        assert self._client.tap("sit", name).status == 200

    def take(self, person):
        self.holder = person

    def reload(self):
        self._client.state()

    def call(self, person, box):
        self._tap("call", person, box=box)

    def begin_a_throw(self, kept, keys):
        """Keys are the page's own affair until the last of them."""

    def throw(self, person, kept, new, keyed, is_late):
        self._tap("place" if is_late else "throw", person, dice=kept + new, kept=kept)

    def lie_as_shown(self, person):
        self._tap("place", person, dice=person.throws[-1])

    def score(self, person, box):
        self._tap("score", person, box=box)

    def throw_a_die(self, person, die):
        self._tap("tiebreak", person, die=die)

    def undo(self, person):
        self._tap("undo", person)

    def mend(self, person, box, how, value):
        field = {"menddice": "dice", "mendcall": "called", "move": "to"}[how]
        self._tap(how, person, box=box, **{field: value})


_SHOWS = """([columns, phase]) => {
  const all = selector => [...document.querySelectorAll(selector)];
  const shown = all('thead th[scope=col]').map((head, at) => [
    head.textContent,
    Number(all('tfoot td')[at].textContent),
    all(`tbody td:nth-of-type(${at + 1})`).filter(it => /^\\d+\\*?$/.test(it.textContent)).length,
    head.matches('.awaited'),
  ].join());
  return `${shown.sort()}` === `${columns.map(it => it.join()).sort()}`
    && document.querySelector('#clock').classList.contains(phase)
    && !document.querySelector('#link').textContent;
}"""


class PagePhone:
    """It uses only what a player sees and taps."""

    def __init__(self, browser, address, box_names):
        self._phone, self._box_names = Phone(browser, address), box_names
        self._page, self._seats, self.holder = self._phone.page, 0, None

    def close(self):
        self._page.context.close()
        assert self._phone.faults == []

    def wait_until_saved(self):
        expect(self._page.locator("#to-seats")).to_be_attached()
        expect(self._page.locator("#hint")).not_to_contain_text("Sav")
        expect(self._page.locator("#hint")).not_to_contain_text("Not saved yet")

    def wait_to_show(self, summary, phase):
        columns = [
            [it["name"], it["total"], len(it["boxes"]), it["name"] in summary["waiting"]]
            for it in summary["players"]
        ]
        self._page.wait_for_function(_SHOWS, arg=[columns, phase])

    @contextmanager
    def cut_off(self):
        self._page.route("**/tap", lambda route: route.abort())
        yield
        self._page.unroute("**/tap")

    def sit(self, name):
        if self._seats:
            self._phone.tap("Seats")
        self._phone.tap(name)
        self._seats += 1
        expect(self._page.locator("#tabs button:visible")).to_have_count(self._seats)

    def take(self, person):
        if self._phone.button("Go on").is_visible():  # time was called on a player here
            self._phone.tap("Go on")
            self.holder = None
        if self._seats > 1 and self.holder is not person:
            self._phone.tap(person.name)
        self.holder = person

    def reload(self):
        self._page.reload()
        self._phone.sees("Seats")

    def _box(self, box):
        self._phone.touch(self._page.locator("#boxes button", has_text=self._box_names[box]).first)

    def call(self, person, box):
        self._phone.tap("Call")
        self._box(box)

    def begin_a_throw(self, kept, keys):
        self._phone.keep(kept)
        self._phone.keys(keys)

    def throw(self, person, kept, new, keyed, is_late):
        self.begin_a_throw([] if keyed else kept, new[keyed:])

    def lie_as_shown(self, person):
        self._phone.tap("They lie as shown", exact=False)

    def score(self, person, box):
        self._box(box)

    def throw_a_die(self, person, die):
        self._phone.keys([die])

    def undo(self, person):
        self.holder = None  # without the name, Undo is for whichever seat entered last
        self.take(person)
        self._phone.tap("Undo")

    def mend(self, person, box, how, value):
        self._box(box)
        self._phone.tap({"menddice": "Dice", "mendcall": "Called", "move": "Move"}[how])
        if how == "menddice":
            self._phone.keys(value)
        elif how == "move":
            self._box(value)
        self.holder = None
