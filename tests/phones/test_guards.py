"""Who is let in, and the limits. Every server here is the test's own, on loopback."""

import json
import math
import os
import socket
import time
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest

from scorekeeper.web import access, guards, server, streams
from scorekeeper.web.page_files import page_files
from tests.phones.clients import Client, eventually
from tests.running import posix_only
from tests.table.tables import new_table

PATHS = [
    "/",
    "/events",
    "/here",
    "/mends?seat=ann&box=ones",
    "/sheet/1",
    "/tonight",
    "/tally",
    "/code",
    "/page/main.js",
    "/page/icon.svg",
    "/nothing",
]


def connect(phones):
    return socket.create_connection(("127.0.0.1", phones.place.port), timeout=30)


def is_closed(connection):
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


def test_the_key_is_random_and_has_at_least_50_bits():
    keys = {access.new_access(1).key for _ in range(300)}
    letters = set("".join(keys))
    assert len(keys) == 300
    assert min(map(len, keys)) * math.log2(len(letters)) >= 50


def test_the_key_gives_the_page_at_its_own_address_and_a_cookie_that_does_not_hold_it(phones):
    stranger = Client(phones.address, scans=False)
    answer = stranger.ask(stranger.url.path.upper())
    assert (answer.status, "Who are you?" in answer.text) == (200, True)
    assert {"HttpOnly", "SameSite=lax"} <= set(answer.headers["set-cookie"].split("; "))
    assert stranger.url.path[1:] not in answer.headers["set-cookie"]


def test_scanning_again_keeps_the_seat(phones):
    ann = Client(phones.address, "Ann")
    assert "set-cookie" not in ann.ask(ann.url.path).headers


@pytest.mark.parametrize("cookie", [None, "", "made.up", "é", "another phone's word"])
def test_without_the_key_nothing_is_served(phones, table, cookie):
    ann = Client(phones.address, "Ann")
    throw = ann.written("throw", "Ann", dice="12345")
    name, _, value = ann.headers["Cookie"].partition("=")
    if cookie == "another phone's word":
        cookie = f"0{value}"
    header = None if cookie is None else f"{name}={cookie}"
    wrong_keys = [ann.url.path[:-1], f"{ann.url.path}x", "/" + "2" * access.KEY_LENGTH]
    for path in ["/tap", *PATHS, *wrong_keys]:
        answer = ann.ask(path, throw if path == "/tap" else None, Cookie=header)
        assert answer.status == 403
        assert "scan the code" in answer.text
        assert "Ann" not in answer.text
    assert table.load().log.position == 0


def test_a_phone_enters_only_for_its_own_seats(phones, table):
    ann, bob, watcher = (Client(phones.address, *seats) for seats in (["Ann"], ["Bob"], []))
    for other in (bob, watcher):
        assert other.send(ann.written("throw", "Ann", dice="12345")).status == 403
        assert other.tap("stand", "Ann").status == 403
    assert ann.tap("throw", "Cy", dice="12345", revision="").status == 403
    assert (table.load().log.position, watcher.state()["seats"]) == (0, [])


@pytest.mark.parametrize(
    "change",
    [
        *({"do": word} for word in ("timeup", "rematch", "delete", "fix", "leave", ["throw"])),
        *(
            {"game": "1"},
            {"waited": -1},
            {"line": "Bob 12345"},
            {"id": ""},
            {"seat": 0},
            {"kept": [7]},
        ),
        *({"dice": dice} for dice in ([1, 2, 3, 4], [1, 2, 3, 4, 7], [True] * 5, "12345")),
    ],
    ids=str,
)
def test_a_phone_can_ask_for_nothing_else(phones, table, change):
    ann = Client(phones.address, "Ann")
    answer = ann.send(json.dumps(json.loads(ann.written("throw", "Ann", dice="12345")) | change))
    assert (answer.status, table.load().log.position) == (400, 0)
    assert answer.why


def test_a_phone_can_enter_in_no_game_that_the_table_has_not_played(phones, tmp_path):
    other = new_table(tmp_path / "home", "Ann Bob Cy")
    ann = Client(phones.address, "Ann")
    assert ann.tap("throw", "Ann", dice="12345", game=other.number).status == 409
    assert other.load().log.position == 0


def test_an_old_address_on_a_phone_that_has_joined_leads_back_to_the_table(phones):
    ann = Client(phones.address, "Ann")
    answer = ann.ask("/" + "2" * access.KEY_LENGTH)
    assert "old or mistyped" in answer.text
    assert '<a href="/">Go to the table</a>' in answer.text


def test_the_cookies_of_other_programs_at_this_address_are_allowed_for(phones):
    ann = Client(phones.address, "Ann")
    for count, status in ((15, 200), (17, 431)):
        others = "".join(f"other{at}={'x' * 4000}; " for at in range(count))
        assert ann.ask("/", Cookie=others + ann.headers["Cookie"]).status == status


def test_a_phone_that_goes_silent_no_longer_counts_as_connected(phones, table, monkeypatch):
    ann, bob, game = Client(phones.address, "Ann"), Client(phones.address, "Bob"), table.load().game
    with closing(ann.stream()) as first, closing(bob.stream()) as second:
        first.state(), second.state()
        assert phones.company(game).connected == ["Ann", "Bob"]
        later = SimpleNamespace(monotonic=lambda: time.monotonic() + streams.SILENCE_SECONDS + 1)
        monkeypatch.setattr(streams, "time", later)
        assert ann.ask("/here").status == 204
        assert phones.company(game)[:2] == (["Ann"], ["Bob"])


def test_no_other_file_is_served(phones):
    ann = Client(phones.address)
    names = ["../phones.py", "..%2Fphones.py", "words.toml", "../../../games/1.json"]
    assert {ann.ask(f"/page/{name}").status for name in names} == {404}


def test_a_taken_seat_stays_taken_and_the_laptop_is_shown_one_request(phones):
    first, second = Client(phones.address, "Ann"), Client(phones.address)
    assert phones.next_notice().text == "Ann is on a phone."
    for _ in range(3):
        assert second.tap("sit", "Ann").is_proposed
    assert (second.proposals(), second.state()["seats"]) == ([phones.proposal().text], [])
    phones.free("ann")
    assert second.tap("sit", "Ann").status == 200
    assert first.tap("undo", "Ann", revision="").status == 403
    second.tap("stand", "Ann")
    assert first.tap("sit", "Ann").status == 200


@posix_only
def test_keys_and_seats_are_readable_by_their_owner_alone(serve, table, tmp_path):
    umask = os.umask(0)
    try:
        phones = serve(table)
        (file,) = tmp_path.glob("home/phones/*")
        modes = [file.stat().st_mode & 0o777]
        file.chmod(0o644)
        Client(phones.address, "Ann")
    finally:
        os.umask(umask)
    assert [*modes, file.stat().st_mode & 0o777] == [0o600, 0o600]


@pytest.mark.parametrize("is_restarted", [False, True])
def test_keys_and_seats_lapse_after_twelve_hours(serve, phones, table, monkeypatch, is_restarted):
    def pass_time(hours):
        monkeypatch.setattr(
            access, "time", SimpleNamespace(time=lambda: time.time() + hours * 3600)
        )

    ann, old = Client(phones.address, "Ann"), phones.address
    pass_time(11.9)
    assert ann.ask("/").status == 200
    if is_restarted:
        phones.close()
    pass_time(12)
    if is_restarted:
        phones = serve(table, f"127.0.0.1:{phones.place.port}")
    assert (ann.ask("/").status, ann.ask(ann.url.path).status) == (403, 403)
    eventually(lambda: phones.address != old)
    assert Client(phones.address).tap("sit", "Ann").status == 200


def test_switching_off_ends_the_streams_and_every_phones_access(serve, phones, table):
    ann = Client(phones.address, "Ann")
    with closing(ann.stream()) as stream:
        stream.state()
        phones.close(forgets=True)
        assert [name for name, _ in iter(stream.event, None)][-1] == "ended"
    with pytest.raises(ConnectionError):
        ann.ask("/")
    serve(table, f"127.0.0.1:{phones.place.port}")
    assert ann.ask("/").status == 403


@pytest.mark.parametrize(("names", "status"), [("Cy Ann Di", 200), ("Ann Zed", 403)])
def test_a_later_program_lets_the_phones_back_only_for_the_same_people(
    serve, phones, tmp_path, names, status
):
    ann = Client(phones.address, "Ann")
    phones.close()
    serve(new_table(tmp_path / "home", names), f"127.0.0.1:{phones.place.port}")
    assert ann.ask("/").status == status


@pytest.mark.parametrize("damage", ["", "[]", '{"key":"","began":1e99,"games":[1],"seats":{}}'])
def test_a_damaged_key_file_only_means_scanning_again(serve, phones, table, tmp_path, damage):
    phones.close()
    next(tmp_path.glob("home/phones/*")).write_text(damage)
    again = serve(table, f"127.0.0.1:{phones.place.port}")
    assert again.address != phones.address
    assert Client(again.address, scans=False).ask("/").status == 403


def test_another_host_name_is_refused(phones):
    ann = Client(phones.address)
    for path in ("/", ann.url.path):
        assert ann.ask(path, Host=f"elsewhere.test:{phones.place.port}").status == 400


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_a_request_from_another_page_is_refused(phones, table, origin):
    ann = Client(phones.address, "Ann")
    assert ann.ask("/tap", ann.written("throw", "Ann", dice="12345"), Origin=origin).status == 403
    assert ann.ask("/", Origin=origin).status == (403 if origin else 200)
    assert table.load().log.position == 0


def test_every_answer_has_a_policy_and_sends_no_referrer(phones):
    ann = Client(phones.address)
    answers = [ann.ask(path) for path in ("/", "/page/main.js", "/nothing", ann.url.path)]
    answers += [ann.ask("/", Cookie=None), ann.ask("/", Host="x"), ann.ask("/tap", "x" * 5000)]
    for answer in answers:
        assert answer.headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in answer.headers["content-security-policy"]
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert answer.headers["cache-control"] == "no-store"


def test_a_request_over_4_kb_is_refused_before_it_is_read(phones, table):
    ann = Client(phones.address, "Ann")
    throw = ann.written("throw", "Ann", dice="12345")
    assert ann.ask("/tap", throw.ljust(4097)).status == 413
    assert ann.ask("/tap", iter([throw.encode(), b" " * 4096])).status == 413
    assert ann.ask("/tap", "", **{"Content-Length": "1000000000"}).status == 413
    assert ann.ask("/tap", throw, Padding="x" * 4096).status == 431
    assert table.load().log.position == 0
    assert ann.ask("/tap", throw.ljust(4096)).status == 200


@pytest.mark.parametrize("has_key", [True, False])
def test_a_flood_is_refused_and_others_are_not(phones, monkeypatch, has_key):
    monkeypatch.setattr(guards, "time", SimpleNamespace(monotonic=lambda: 1))
    flooder = Client(phones.address, scans=has_key)
    statuses = [flooder.ask("/").status for _ in range(guards.MOST_A_SECOND + 5)]
    assert statuses.count(429) == 5
    assert Client(phones.address, "Ann").tap("throw", "Ann", dice="12345").status == 200


def test_a_few_quick_reloads_get_all_of_the_pages_files_but_a_flood_does_not(phones, monkeypatch):
    monkeypatch.setattr(guards, "time", SimpleNamespace(monotonic=lambda: 1))
    ann, paths = Client(phones.address), [f"/page/{name}" for name in page_files()]
    statuses = [ann.ask(path).status for path in paths * 40]
    assert (set(statuses[: 5 * len(paths)]), statuses[-1], ann.ask("/").status) == ({200}, 429, 200)


def test_a_flood_of_scans_is_refused(phones, monkeypatch):
    monkeypatch.setattr(guards, "time", SimpleNamespace(monotonic=lambda: 1))
    flooder = Client(phones.address, scans=False)
    statuses = [flooder.ask(flooder.url.path).status for _ in range(guards.MOST_SCANS_A_SECOND + 1)]
    assert statuses[-2:] == [200, 429]


def test_stalled_connections_are_held_to_200_and_shut_nobody_out(phones, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 600)
    with ExitStack() as opened:
        stalled = [opened.enter_context(connect(phones)) for _ in range(201)]
        assert is_closed(stalled[0])
        assert Client(phones.address, "Ann").tap("throw", "Ann", dice="12345").status == 200


@pytest.mark.parametrize("sent", ["", "GET / HT", "POST /tap HTTP/1.1\r\n{}\r\n\r\n{{"])
def test_a_request_that_never_ends_is_dropped(phones, monkeypatch, sent):
    ann = Client(phones.address)
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 0.1)
    headers = {**ann.headers, "Origin": f"http://{ann.url.netloc}", "Content-Length": 99}
    with connect(phones) as connection:
        connection.sendall(
            sent.format("\r\n".join(f"{k}: {v}" for k, v in headers.items())).encode()
        )
        assert is_closed(connection)


def test_a_full_house_of_streams_gives_way_to_a_player(phones, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 3)
    greedy, ann = Client(phones.address), Client(phones.address, "Ann")
    with ExitStack() as opened:

        def status_of_a_stream(client):
            stream = opened.enter_context(closing(client.stream()))
            if stream.status == 200:
                stream.state()
            return stream.status

        assert [status_of_a_stream(greedy) for _ in range(4)] == [200, 200, 200, 503]
        assert [status_of_a_stream(Client(phones.address)) for _ in range(3)] == [200, 200, 503]
        assert status_of_a_stream(ann) == 200


def test_a_tap_that_waits_for_the_games_lock_holds_up_no_page(phones, table):
    ann = Client(phones.address, "Ann")
    throw = ann.written("throw", "Ann", dice="12345")
    with table.batch():
        waiting = ann.begin("/tap", throw)
        assert Client(phones.address, "Bob").seat("Bob")["task"] == "play"
    with closing(waiting):
        assert waiting.getresponse().status == 200
