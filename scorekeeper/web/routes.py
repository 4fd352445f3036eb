"""All that is served: the page and its files, the stream, the taps, and tonight's pages."""

import io

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from scorekeeper.engine.boxes import box_on
from scorekeeper.errors import StorageError
from scorekeeper.files.pages.printable import write_sheet, write_tally_page
from scorekeeper.records.tally import GameResult
from scorekeeper.store.folder import Folder
from scorekeeper.web.agreements import Agreements
from scorekeeper.web.desk import Desk
from scorekeeper.web.guards import LARGEST_REQUEST, Door, refused, with_safe_headers
from scorekeeper.web.mends import choices_for
from scorekeeper.web.page_files import page_files, page_in
from scorekeeper.web.room import Room
from scorekeeper.web.streams import Streams
from scorekeeper.web.taps import read_tap
from scorekeeper.web.tonight import (
    games_tonight,
    remarks_at_the_finish,
    tally_tonight,
    tonight_view,
)
from scorekeeper.web.words import PhoneError, language_for

_SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
_SHEET_HEADERS = {"Content-Security-Policy": _SHEET_POLICY}


def app_for(
    room: Room, agreements: Agreements, streams: Streams, hosts: list[str], port: int
) -> ASGIApp:
    served, packed = _Served(room, Desk(room, agreements), streams), [Middleware(GZipMiddleware)]
    routes = [
        Route("/", served.page, middleware=packed),
        Route("/page/{name}", served.page_file, middleware=packed),
        Route("/events", served.events),
        Route("/here", served.here),
        Route("/mends", served.mends),
        Route("/tap", served.tap, methods=["POST"]),
        Route("/code", served.code),
        Route("/tonight", served.tonight),
        Route("/tally", served.tally),
        Route("/sheet/{number}", served.sheet),
    ]
    guards = [
        Middleware(TrustedHostMiddleware, hosts, www_redirect=False),
        Middleware(Door, room, port),
    ]
    return with_safe_headers(
        Starlette(
            routes=routes,
            middleware=guards,
            exception_handlers={404: _not_found, StorageError: _not_readable},
            max_body_size=LARGEST_REQUEST,
        )
    )


async def _not_found(request: Request, error: Exception) -> Response:
    return refused(request, PhoneError("not_found"))


async def _not_readable(request: Request, error: Exception) -> Response:
    return refused(request, PhoneError("not_readable"))


class _Served:
    def __init__(self, room: Room, desk: Desk, streams: Streams) -> None:
        self._room, self._desk, self._streams, self._files = room, desk, streams, page_files()
        self._folder = Folder(room.folder.home)  # the room's own keeps the game in play decoded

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
        events = self._streams.events_for(request.state.phone, language_for(request))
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

    async def code(self, request: Request) -> Response:
        """The table's code, for a latecomer to scan from another phone."""
        address, image = f"http://{request.headers['host']}/{self._room.access.key}", io.BytesIO()
        segno.make_qr(address, error="l").save(image, kind="png", scale=10)
        return Response(image.getvalue(), media_type="image/png")

    # These three read other games. Starlette runs a plain function in a thread, so no tap waits.

    def tonight(self, request: Request) -> Response:
        saved, language = self._room.picture().moment.saved, language_for(request)
        view = tonight_view(self._folder, self._room.access.games, language)
        return JSONResponse(
            {**view, "finish": remarks_at_the_finish(self._folder, saved, language)}
        )

    def tally(self, request: Request) -> Response:
        tally = tally_tonight(self._games())
        if not tally.games:
            return refused(request, PhoneError("not_found"))
        return HTMLResponse(write_tally_page(tally, language_for(request)), headers=_SHEET_HEADERS)

    def sheet(self, request: Request) -> Response:
        """The sheet of a game that the phones have followed, or of another of tonight's."""
        asked = request.path_params["number"]
        is_followed = asked in map(str, self._room.access.games)
        is_ours = is_followed or any(asked == str(game.number) for game in self._games())
        if not is_ours or not self._folder.has(int(asked)):
            return refused(request, PhoneError("not_found"))
        sheet = write_sheet(self._folder.load(int(asked)), None, language_for(request))
        return HTMLResponse(sheet, headers=_SHEET_HEADERS)

    def _games(self) -> list[GameResult]:
        return games_tonight(self._folder, self._room.access.games)

    async def tap(self, request: Request) -> Response:
        try:
            answer = await self._desk.answer(request.state.phone, read_tap(await request.body()))
        except PhoneError as malformed:
            answer = malformed
        self._streams.tell_players()
        if isinstance(answer, PhoneError):
            return refused(request, answer)
        state = self._room.picture().for_phone(request.state.phone, language_for(request))
        return Response(f'{{"{answer}":true,"state":{state}}}', media_type="application/json")
