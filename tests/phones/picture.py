"""Draws the manual's picture of three phones from the real page."""

import base64
import tempfile

from tests.phones.clients import Laptop
from tests.phones.pages import Phone, chromium, expect
from tests.running import EXAMPLES, Yacht

_FRAME = "width: 360px; margin: 6px 14px; border: 9px solid #39424b; border-radius: 22px"


def photograph_phones(path, opening):
    with chromium() as browser:
        shots = [*_in_play(browser, opening), _at_the_finish(browser)]
        page = browser.new_page(viewport={"width": 1218, "height": 670})
        sources = (f"data:image/png;base64,{base64.b64encode(it).decode()}" for it in shots)
        images = "".join(f'<img style="{_FRAME}" src="{source}">' for source in sources)
        page.set_content(f'<body style="margin: 0; display: flex">{images}')
        page.screenshot(path=path, omit_background=True)


def _in_play(browser, opening):
    with tempfile.TemporaryDirectory() as home:
        Yacht(home)("import -", stdin=opening)
        with Laptop("--home", home) as laptop:
            bob = Phone(browser, laptop.address, "Bob")
            dev = Phone(browser, laptop.address, "Dev", color_scheme="dark")
            dev.tap("Undo")
            dev.tap("Call")
            bob.keys("44426")
            bob.keep("444")
            return [bob.page.screenshot(), dev.page.screenshot()]


def _at_the_finish(browser):
    with tempfile.TemporaryDirectory() as home:
        Yacht(home)("import", EXAMPLES / "called-game.txt")
        with Laptop("--home", home) as laptop:
            bob = Phone(browser, laptop.address, "Bob")
            Phone(browser, laptop.address, "Ann").tap("Play again")
            expect(bob.button("Agree")).to_be_enabled()
            return bob.page.screenshot(animations="disabled")
