"""All that is served: the page and its files, the stream, the taps and the printed sheet."""

from functools import lru_cache

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from scorekeeper.engine.boxes import box_on
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.files.pages.printable import write_sheet
from scorekeeper.languages import Language, shown_in
from scorekeeper.store.documents import Saved
from scorekeeper.web.desk import Desk
from scorekeeper.web.guards import LARGEST_REQUEST, Door, refused, with_safe_headers
from scorekeeper.web.mends import choices_for
from scorekeeper.web.page_files import page_files, page_in
from scorekeeper.web.room import Room
from scorekeeper.web.streams import Streams
from scorekeeper.web.taps import read_tap
from scorekeeper.web.words import PhoneError, language_for

_SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def app_for(room: Room, streams: Streams, hosts: list[str], port: int) -> ASGIApp:
    served, packed = _Served(room, streams), [Middleware(GZipMiddleware)]
    routes = [
        Route("/", served.page, middleware=packed),
        Route("/page/{name}", served.page_file, middleware=packed),
        Route("/events", served.events),
        Route("/here", served.here),
        Route("/mends", served.mends),
        Route("/tap", served.tap, methods=["POST"]),
        Route("/sheet", served.sheet),
    ]
    guards = [
        Middleware(TrustedHostMiddleware, hosts, www_redirect=False),
        Middleware(Door, room, port),
    ]
    return with_safe_headers(
        Starlette(
            routes=routes,
            middleware=guards,
            exception_handlers={404: _not_found},
            max_body_size=LARGEST_REQUEST,
        )
    )


async def _not_found(request: Request, error: Exception) -> Response:
    return refused(request, PhoneError("not_found"))


class _Served:
    def __init__(self, room: Room, streams: Streams) -> None:
        self._room, self._streams, self._files = room, streams, page_files()
        self._sheet_of = lru_cache(maxsize=4)(_sheet_in)
        self._desk = Desk(room)

    async def page(self, request: Request) -> Response:
        return HTMLResponse(page_in(language_for(request)))

    async def page_file(self, request: Request) -> Response:
        if request.path_params["name"] not in self._files:
            return refused(request, PhoneError("not_found"))
        content, media_type = self._files[request.path_params["name"]]
        return Response(content, media_type=media_type)

    async def events(self, request: Request) -> Response:
        if not self._streams.make_room_for(request.state.phone):
            return refused(request, PhoneError("full"))
        events = self._streams.events_for(request.state.phone)
        return StreamingResponse(events, media_type="text/event-stream")

    async def here(self, request: Request) -> Response:
        """A page says that it is still open, which a stream that only sends cannot show."""
        self._streams.hear_from(request.state.phone)
        return Response(status_code=204)

    async def mends(self, request: Request) -> Response:
        """What the phone can do with one of its filled boxes. Few are opened, so it has to ask."""
        moment, asked = self._room.picture().moment, request.query_params
        game, player = moment.saved.game, asked.get("seat", "")
        seat, box = game.seat_with(player), box_on(game.rules.card, asked.get("box"))
        if seat is None or box is None or moment.access.seats.get(player) != request.state.phone:
            return refused(request, PhoneError("not_yours"))
        return JSONResponse(choices_for(game, seat, box, box_on(game.rules.card, asked.get("to"))))

    async def sheet(self, request: Request) -> Response:
        saved = self._room.picture().moment.saved
        if not cards_are_full(saved.game):
            return refused(request, PhoneError("no_sheet"))
        headers = {"Content-Security-Policy": _SHEET_POLICY}
        return HTMLResponse(self._sheet_of(saved, language_for(request)), headers=headers)

    async def tap(self, request: Request) -> Response:
        try:
            error = await self._desk.answer(request.state.phone, read_tap(await request.body()))
        except PhoneError as malformed:
            error = malformed
        self._streams.tell_players()
        if error:
            return refused(request, error)
        state = self._room.picture().for_phone(request.state.phone)
        return Response(f'{{"saved":true,"state":{state}}}', media_type="application/json")


def _sheet_in(saved: Saved, language: Language) -> str:
    with shown_in(language):
        return write_sheet(saved, None)
