"""What every request must pass before it is served, and the headers that every answer has."""

import time
from collections import Counter
from html import escape

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.web.access import LIFETIME_SECONDS
from scorekeeper.web.page_files import page_in
from scorekeeper.web.room import Room
from scorekeeper.web.words import PhoneError, language_for

LARGEST_REQUEST = 4096  # bytes, for its head and again for its body
LARGEST_COOKIES = 65536  # a browser also sends those of every other program at this address
MOST_A_SECOND = 40
MOST_FILES_A_SECOND = 200  # each reload asks for several, and fails if one is refused
MOST_SCANS_A_SECOND = 200  # behind one router, every phone has the same address

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NOTICE = (
    '<!DOCTYPE html><html lang="{}"><meta charset="utf-8"><title>Yacht</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><h1>Yacht</h1><p>{}</p>{}</html>'
)
_STATUSES = {
    "malformed": 400,
    **dict.fromkeys(("no_key", "elsewhere", "not_yours", "taken"), 403),
    **dict.fromkeys(("not_seated", "own_proposal"), 403),
    "not_found": 404,
    "too_fast": 429,
    "too_large": 431,
    "full": 503,
    "not_saved": 507,
}
_ANY_OTHER_STATUS = 409


def refused(request: Request, error: PhoneError) -> Response:
    """A refusal in the phone's language: as JSON for a tap, and otherwise as a page."""
    language, status = language_for(request), _STATUSES.get(error.reason.code, _ANY_OTHER_STATUS)
    why = error.in_words(language)
    if request.method == "POST":
        return JSONResponse({"saved": False, "why": why}, status)
    is_let_in = hasattr(request.state, "phone")
    way_back = (
        f'<p><a href="/">{escape(language.page["to_the_table"])}</a></p>' if is_let_in else ""
    )
    return HTMLResponse(_NOTICE.format(language.code, escape(why), way_back), status)


def with_safe_headers(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return serve


class Door:
    """Lets in only this table's phones, and puts which one it is in `request.state.phone`."""

    def __init__(self, app: ASGIApp, room: Room, port: int) -> None:
        self._app, self._room = app, room
        self._cookie = f"yacht{port}"  # a browser shares its cookies among a host's ports
        self._second, self._counts = 0, Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._answer_at_the_door(Request(scope)) or self._app
        await answer(scope, receive, send)

    def _answer_at_the_door(self, request: Request) -> Response | None:
        """A refusal or, for the key, the page and a cookie. None lets the request in."""
        access = self._room.access
        if _is_too_large(request.scope):
            return refused(request, PhoneError("too_large"))
        phone = access.phone_with(request.cookies.get(self._cookie, ""))
        has_key = request.method == "GET" and access.opens_with(request.scope["path"].strip("/"))
        stranger = request.client.host if request.client else ""
        if has_key and not phone:
            is_too_fast = self._count(f"{stranger} with the key") > MOST_SCANS_A_SECOND
        elif phone and request.scope["path"].startswith("/page/"):
            is_too_fast = self._count(f"{phone} for the page") > MOST_FILES_A_SECOND
        else:
            is_too_fast = self._count(phone or stranger) > MOST_A_SECOND
        if is_too_fast:
            return refused(request, PhoneError("too_fast"))
        if not _is_from_our_page(request):
            return refused(request, PhoneError("elsewhere"))
        if has_key:
            # The key stays in the address, so that a scanner app can hand it to the real browser.
            welcome = HTMLResponse(page_in(language_for(request)))
            if not phone:  # Strict would be dropped on coming from a camera's app
                cookie = access.new_cookie()
                welcome.set_cookie(
                    self._cookie, cookie, LIFETIME_SECONDS, httponly=True, samesite="lax"
                )
            return welcome
        if not phone:
            return refused(request, PhoneError("no_key"))
        request.state.phone = phone
        return None

    def _count(self, sender: str) -> int:
        """Count a request, and say how many its sender has made in this second."""
        if (second := int(time.monotonic())) != self._second:
            self._second, self._counts = second, Counter()
        self._counts[sender] += 1
        return self._counts[sender]


def _is_too_large(scope: Scope) -> bool:
    cookies = sum(len(value) for name, value in scope["headers"] if name == b"cookie")
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    head = headers - cookies + len(scope["raw_path"]) + len(scope["query_string"])
    return head > LARGEST_REQUEST or cookies > LARGEST_COOKIES


def _is_from_our_page(request: Request) -> bool:
    """A browser names the page that sent a POST. For a GET it may name none."""
    origin = request.headers.get("origin")
    if origin is None:
        return request.method in ("GET", "HEAD")
    return origin == f"http://{request.headers['host']}"
