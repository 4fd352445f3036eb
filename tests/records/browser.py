"""Showing and printing pages in Chromium. It is slow to start, so the tests share one."""

import atexit
import base64
import io
import json
import os
import shutil
import subprocess
import tempfile
import threading
from functools import cache

import pytest
from pypdf import PdfReader

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
needs_browser = pytest.mark.skipif(
    os.name != "posix" or (BROWSER is None and not os.environ.get("CI")),
    reason="it needs POSIX, and Chromium on PATH to open the page in",
)
_QUIET = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
_LOADED = "new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())"


class _Chromium:
    """One tab, driven by the DevTools protocol: JSON on descriptors 3 and 4, ending in a NUL."""

    def __init__(self):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = [*_QUIET, "--remote-debugging-pipe", f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            options.append("--no-sandbox")
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", BROWSER, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        atexit.register(self._close)
        self._address = {"id": 1}
        tab = self.ask("Target.createTarget", url="about:blank")
        self._address |= self.ask("Target.attachToTarget", flatten=True, **tab)

    def ask(self, method, **params):
        message = json.dumps({**self._address, "method": method, "params": params})
        self._process.stdin.write(f"{message}\0".encode())
        self._process.stdin.flush()
        time_limit = threading.Timer(120, self._process.kill)
        time_limit.start()
        try:
            while "id" not in (reply := self._next_message()):  # one without is an event
                pass
        finally:
            time_limit.cancel()
        assert "result" in reply, reply
        return reply["result"]

    def _next_message(self):
        message = bytearray()
        while (byte := self._process.stdout.read(1)) != b"\0":
            assert byte, "Chromium has stopped"
            message += byte
        return json.loads(message)

    def _close(self):
        self._process.communicate(timeout=120)  # it ends when its pipe is closed
        self._profile.cleanup()


_chromium = cache(_Chromium)


def _showing(page):
    chromium = _chromium()
    assert "errorText" not in chromium.ask("Page.navigate", url=page.as_uri())
    chromium.ask("Runtime.evaluate", expression=_LOADED, awaitPromise=True)
    return chromium


def as_shown(page):
    """The page's HTML as the browser has understood it."""
    found = _showing(page).ask("Runtime.evaluate", expression="document.documentElement.outerHTML")
    return found["result"]["value"]


def print_on_one_page(page, paper=None):
    """The PDF's only page. It fails if there are more."""
    if paper:
        sized = page.read_bytes().replace(b"@page {", f"@page {{ size: {paper};".encode())
        page = page.with_stem(paper)
        page.write_bytes(sized)
    pdf = _showing(page).ask("Page.printToPDF", preferCSSPageSize=True, printBackground=True)
    (printed,) = PdfReader(io.BytesIO(base64.b64decode(pdf["data"]))).pages
    return printed
