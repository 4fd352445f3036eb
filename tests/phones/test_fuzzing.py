"""Any request is served or refused, and a refusal changes no file."""

import itertools
import json
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import get_args
from unittest import mock
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.languages.files import codes, load
from scorekeeper.store.folder import Folder
from scorekeeper.web import addresses, guards, taps
from scorekeeper.web.access import access_path
from tests.games import TRICKY_NAMES, full_rounds, seeds
from tests.naive import BOXES
from tests.notation.test_fuzzing import json_values, result_or_our_error
from tests.phones.in_process import HOST, PORT, Phone
from tests.running import Yacht
from tests.test_other_parsers import spoilt, texts, with_a_value_changed

STAGES = {
    "not begun": [],
    "in a turn": ["Ann call 4s", "Ann 44426", "keep Ann 444", "Bob 12345"],
    "a round played": ["Ann 44426 fours", "Bob 12345 ss"],
    "time is up": ["timeup"],
    "tie-break": [*full_rounds("Ann Bob"), "tiebreak Bob 3"],
    "over": [*full_rounds("Ann Bob"), "tiebreak Ann 5 Bob 3"],
}
ODD_VALUES = {
    str: ["", " ", "\0", "\ud800", "\x1b[2J", "{name}", "x" * 300, "one_pair", *TRICKY_NAMES],
    bool: [0, None, "true"],
    int: [-1, 0, 7, 10**30, True, 5.0, float("nan"), float("inf")],
    list: [
        [],
        [4] * 4,
        [4] * 6,
        [0] * 5,
        [7] * 5,
        [True] * 5,
        [4.0] * 5,
        [[4]] * 5,
        ["4"] * 5,
        [{}],
    ],
}
PATHS = [
    "/",
    "/page/main.js",
    "/page/",
    "/events",
    "/here",
    "/mends?seat=ann&box=ones&to=",
    "/tap",
    "/sheet/1",
    "/tonight",
    "/tally",
    "/code",
    "/KEY",
]
HEADER_STARTS = {
    "host": ["", HOST, f"{HOST}:"],
    "origin": ["", "http://", f"http://{HOST}:{PORT}"],
    "cookie": ["", f"yacht{PORT}=", "COOKIE", "COOKIE; yacht_language="],
    "accept-language": ["", "de;q="],
    "accept-encoding": ["", "gzip"],
    "content-length": ["", "1"],
}
HEADER_PIECES = ["de", "zh-TW", "9" * 4400, "9" * 30, '"\\351"', *'\xe9\xb2\xff ;,=."*:[]-/\\%']
fewer_examples = settings(max_examples=settings().max_examples // 3)


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """The save of a game at each stage."""
    yacht = Yacht(tmp_path_factory.mktemp("home"))
    for lines in STAGES.values():
        yacht("play Ann Bob", stdin="\n".join(lines))
    return {stage: yacht.saves()[f"{at}.json"] for at, stage in enumerate(STAGES, start=1)}


@contextmanager
def seated_phone(save):
    """A home with that save, and a phone that has Ann's seat and is never too fast."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(guards, "MOST_A_SECOND", 10**6):
        home = Path(folder)
        (home / "games").mkdir()
        (home / "games/1.json").write_bytes(save)
        with closing(Phone(home, 1)) as phone:
            assert phone.tap("sit", "Ann").status == 200
            yield home, phone


def files_in(home):
    return {path: path.read_bytes() for path in home.glob("*/*.json")}


def check(home, phone, method, target, body=b"", headers=()):
    before = files_in(home)
    answer = phone.ask(method, target, body, headers)
    assert answer.status < 500
    assert b"content-security-policy" in answer.headers
    if answer.status != 200 or method != "POST":
        assert files_in(home) == before
    else:
        shown = [player["name"] for player in phone.state()["table"]["players"]]
        assert shown == list(Folder(home).load(phone.room.table.number).game.names)
    return answer


def sound_tap(phone, rng):
    """A well-formed tap, which the rules may still refuse."""
    seats, proposals = map(phone.state().get, ["seats", "proposals"])
    values = {
        "id": str(rng.random()),
        "waited": rng.choice([0, 0, 500]),
        "game": rng.choice([1, 1, 1, 2]),
        "seat": rng.choice(["ann", "ann", "ann", "bob", "cy"]),
        "name": rng.choice(["Ann", "Cy"]),
        "to": rng.choice(BOXES),
        "called": rng.choice([True, False]),
        "five_alike": rng.choice([True, False, False]),
        "revision": seats[0]["revision"] if seats else "",
        "box": rng.choice(BOXES),
        "dice": rng.choice([[4, 4, 4, 2, 6], [6] * 5]),
        "kept": rng.choice([[], [4, 4, 4], [6] * 5]),
        "points": rng.choice([0, 12, 30]),
        "proposal": proposals[0]["id"] if proposals else "",
        "die": rng.choice([3, 5]),
    }
    kind = rng.choice(get_args(taps.Tap))
    if kind in get_args(taps.MendTap) and seats:
        values["revision"] = seats[0]["cardRevision"]
    return {"do": kind.__name__.lower(), **{key: values[key] for key in kind.__struct_fields__}}


def check_tap(home, phone, body, language):
    answer = check(home, phone, "POST", "/tap", body, {"accept-language": language})
    if len(body) <= guards.LARGEST_REQUEST:
        said = json.loads(answer.body)
        assert ("why" in said) == (answer.status != 200)
        assert "state" in said or (said["why"].strip() and "\x1b" not in said["why"])
        assert said.get("why") != load(language).refusals["against_rules"]


@fewer_examples
@given(st.sampled_from(list(STAGES)), seeds)
def test_taps_with_odd_values(saves, stage, rng):
    with seated_phone(saves[stage]) as (home, phone):
        for _ in range(20):
            tap = sound_tap(phone, rng)
            for field in rng.sample(list(tap), rng.choice([0, 1, 1])):
                tap[field] = rng.choice(ODD_VALUES[type(tap[field])])
            check_tap(
                home, phone, json.dumps(tap).encode(), rng.choice(["en", rng.choice(codes())])
            )


@fewer_examples
@given(st.sampled_from(list(STAGES)), seeds, st.data())
def test_bodies_of_any_shape(saves, stage, rng, data):
    with seated_phone(saves[stage]) as (home, phone):
        tap = sound_tap(phone, rng)
        shapes = with_a_value_changed(tap) | json_values.map(lambda value: {**tap, "x": value})
        bodies = (
            shapes.map(lambda shape: json.dumps(shape).encode())
            | spoilt(json.dumps(tap).encode())
            | st.sampled_from([b"[" * 4000, b"9" * 4000, json.dumps(tap).encode("utf-16")])
        )
        for body in data.draw(st.lists(bodies, min_size=8, max_size=8)):
            check_tap(home, phone, body, "en")


@fewer_examples
@given(st.sampled_from(list(STAGES)), seeds, st.lists(texts, min_size=3, max_size=3))
def test_any_method_path_and_headers(saves, stage, rng, endings):
    with seated_phone(saves[stage]) as (home, phone):
        for path in PATHS * 4:
            ending = quote(rng.choice(endings), "/?%", errors="surrogatepass")
            target = path.replace("KEY", phone.room.access.key) + rng.choice(["", "", ending])
            headers = {}
            for name in rng.sample(list(HEADER_STARTS), rng.choice([0, 1, 1, 2])):
                start = rng.choice(HEADER_STARTS[name]).replace("COOKIE", phone.cookie)
                value = "".join([start, *rng.choices(HEADER_PIECES, k=rng.randint(0, 3))])
                headers[name] = value.strip(" ") or None
            usual = "POST" if path == "/tap" else "GET"
            method = rng.choice([usual, usual, rng.choice(["HEAD", "POST", "PUT", "OPTIONS"])])
            body = json.dumps(sound_tap(phone, rng)).encode() if method == "POST" else b""
            check(home, phone, method, target, body, headers)


@fewer_examples
@given(st.data())
def test_a_spoilt_file_of_keys_and_seats_at_worst_means_scanning_again(saves, data):
    with seated_phone(saves["in a turn"]) as (home, first):
        path = access_path(Folder(home), HOST, PORT)
        kept = json.loads(path.read_bytes())
        kept["began"] //= 1  # so that every example has as many bytes to spoil
        changed = with_a_value_changed(kept).map(lambda value: json.dumps(value).encode())
        path.write_bytes(data.draw(changed | spoilt(json.dumps(kept).encode())))
        with closing(Phone(home, 1, first.cookie)) as phone:
            assert check(home, phone, "GET", "/events").status in (200, 403)
            assert check(home, phone, "GET", f"/{phone.room.access.key}").status == 200


@pytest.mark.parametrize("holder", [["a phone"], {"a": "phone"}])
def test_a_seat_whose_holder_is_no_text_means_scanning_again(saves, holder):
    with seated_phone(saves["in a turn"]) as (home, first):
        path = access_path(Folder(home), HOST, PORT)
        path.write_text(json.dumps({**json.loads(path.read_bytes()), "seats": {"ann": holder}}))
        with closing(Phone(home, 1, first.cookie)) as phone:
            assert phone.ask("GET", "/").status == 403


@given(texts)
def test_addresses_to_listen_on(text):
    def look_up(name):  # as the real one does, short of asking the network
        name.encode("idna")
        if name != HOST:
            raise OSError
        return name

    hosts, ports = [HOST, "", "a..b", text], ["", ":", ":0", ":65536", ":٣", f":{text}"]
    with mock.patch.object(addresses.socket, "gethostbyname", look_up):
        for host, port in itertools.product(hosts, ports):
            with result_or_our_error():
                place = addresses.read_places(host + port, [addresses.Adapter("lo", HOST)])[0]
                assert place.port is None or 0 <= place.port <= 65535
