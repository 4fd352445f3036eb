"""Phones in real Chromium, with a touch screen, that count their taps."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.phones.clients import HOST, eventually
from tests.records.browser import BROWSER

expect.set_options(timeout=30_000)

MISFITS = """() => [...document.querySelectorAll('#playing button')].filter(button => {
  const {left, right, top, bottom, width, height} = button.getBoundingClientRect();
  const atMiddle = document.elementFromPoint(left + width / 2, bottom - 2);
  const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  return width && !(isOnScreen && width >= 44 && height >= 44 && button.contains(atMiddle));
}).map(button => button.outerHTML)"""


@contextmanager
def chromium():
    """A browser that can find only the made-up host, and loopback."""
    options = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=options)
        yield browser
        browser.close()


EARS = """
window.heard = [];
speechSynthesis.speak = utterance => heard.push(`${utterance.lang}: ${utterance.text}`);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  if (this.context.state === 'running' && heard[heard.length - 1] !== 'bell') heard.push('bell');
  start.apply(this, when);
};"""
"""A script that notes in `heard` what a page speaks, and when it rings."""


class Phone:
    def __init__(self, browser, address, *seats, size=(360, 640), script="", **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, **options)
        context.add_init_script(script)
        self.page, self.taps, self.faults = context.new_page(), 0, []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._hear)
        self.page.goto(address)
        for name in seats:
            if name != seats[0]:
                self.tap("Seats")
            self.tap(name)
            expect(self.page.locator("#tabs").get_by_label(name, exact=True)).to_be_visible()
        self.taps = 0

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def stop_the_clock(self, shows="Round"):
        """From now on, the page's time passes only when a test says so."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)
        self.page.reload()
        self.sees(shows)

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, name, exact=True):
        self.touch(self.button(name, exact))

    def touch(self, button):
        button.tap()
        self.taps += 1

    def keys(self, dice):
        for die in dice:
            self.tap(str(die))

    def keep(self, dice):
        for die in dice:
            self.touch(self.page.get_by_role("button", name=f"Keep the {die}", pressed=False).first)

    def box(self, name):
        self.touch(self.page.locator("#boxes").get_by_role("button", name=name))

    def is_for(self, name):
        expect(self.page.locator("#tabs [aria-pressed=true]")).to_have_accessible_name(name)

    def press_at_once(self, keys):
        """Keys as a thumb gives them, without waiting to see whether they are wanted."""
        for key in keys:
            self.page.locator("#keys button").nth(int(key) - 1).dispatch_event("click")

    def hears(self, *sounds):
        """Wait for exactly those sounds since the last time. The page needs the script EARS."""
        eventually(lambda: self.page.evaluate("heard.length") >= len(sounds))
        assert self.page.evaluate("heard.splice(0)") == list(sounds)

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)
