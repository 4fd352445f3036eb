"""Fuzzing for all that `notation/test_fuzzing.py` leaves: single values, and other files."""

import io
import itertools
import json
import re
import shlex
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from scorekeeper.cli import streams
from scorekeeper.cli.completion import complete_in_shell
from scorekeeper.cli.prompt import input_lines
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.coach import cache
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import MalformedError
from scorekeeper.files.game_files import GameFile
from scorekeeper.files.incoming import HowToRead, Incoming
from scorekeeper.files.spreadsheets.cells import read_tie_break
from scorekeeper.files.spreadsheets.glossary import Glossary
from scorekeeper.languages.files import codes, load, read_language
from scorekeeper.notation import dice, filing, names, new_names
from scorekeeper.notation.text_files import TextReader, read_encoding
from scorekeeper.notation.transcripts import read_transcript
from scorekeeper.records.selection import read_selection
from scorekeeper.session import Session
from scorekeeper.store.clocks import write_clock
from scorekeeper.store.folder import Folder
from scorekeeper.table.clock import after_order, read_seconds
from tests.cli.test_anything import check, table_with
from tests.compatibility.frozen import SHEETS
from tests.games import seeds, table
from tests.naive import BOXES
from tests.notation.test_fuzzing import json_values, result_or_our_error, words
from tests.running import EXAMPLES, Yacht
from tests.spreadsheets.sheets import as_card, csv_text, turned, xlsx_bytes
from tests.table.tables import Notes

pieces = st.sampled_from(
    [
        *"-/.,;*+ \"'\\=()1",
        *("2026", "12", "31", "0", "99999", "9" * 5000, "dec", "Feb", "today", "Fri", "T00:00"),
        *("and", "total", "utf-16", "1e9", "inf", "\x1b", "\0", "\udcff", "├½", "Ã«", "，"),
    ]
)
texts = st.lists(pieces | words, max_size=7).map("".join)


READERS = [
    *(filing.read_date, filing.read_day, filing.read_days, filing.read_numbers),
    *(dice.read_dice, dice.read_throw, dice.read_die, read_tie_break),
    lambda text: Glossary([text, "Ettor", "Tvåor", "Treor"]).label_of(text),
    *(names.read_name, new_names.read_names, new_names.read_spoken_names),
    *(filing.read_occasion, read_encoding, read_language, read_seconds),
    lambda text: read_selection(text, "2026", None, None, False).in_words,
    lambda text: read_selection("2026", text, None, None, False).in_words,
    lambda text: read_selection(None, None, "Cabin", text, False).in_words,
    lambda text: after_order(text, Clock(), table().game, 0),
    lambda text: read_transcript(f"players: Ann\ncopied: Ann, ones 3, {text}\nevent: {text}"),
]


@given(st.lists(texts, min_size=5, max_size=10))
def test_single_values(typed):
    for read, text in itertools.product(READERS, typed):
        with result_or_our_error():
            read(text)


def test_an_encodings_name_is_ascii():
    """Python passes over other letters in a name, and from 3.15 warns that it will not."""
    with pytest.raises(MalformedError, match="is not an encoding"):
        read_encoding("utf-8é")


@given(st.text())
def test_stand_ins_are_ascii_and_as_wide(text):
    text = "".join(char for char in text if char.isalpha())
    assert len(text.encode("ascii", streams.ERROR_HANDLER)) == cell_len(text)


@given(st.sampled_from(sorted(COMMANDS)), st.lists(texts, max_size=3), texts)
def test_a_shells_request_for_completion(full_home, name, before, typed):
    session = Session(Folder(full_home), Notes())
    with result_or_our_error():
        for option in complete_in_shell(session, COMMANDS[name], before, typed):
            assert shlex.split(option) == [option]


@given(st.lists(texts), st.sampled_from(["utf-8", "utf-16", "utf-8-sig"]), st.integers(1, 9))
def test_piped_lines_are_the_same_however_they_are_cut_up(lines, encoding, size):
    data = "\r\n".join(["first", *lines]).replace("\0", "")[:300].encode(encoding, "replace")

    def read(chunks):
        splitter = input_lines._Splitter(encoding)
        return [line.text for chunk in [*chunks, b""] for line in splitter.lines_in(chunk)]

    assert read(data[at : at + size] for at in range(0, len(data), size)) == read([data])


@st.composite
def spoilt(draw, data):
    """The bytes, with a few stretches changed, repeated or cut out."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 1, 2, 10, len(data)]))
        patch = st.binary(max_size=4) | texts.map(lambda text: text.encode(errors="replace"))
        data = data[:start] + draw(patch | st.just(data[start:end] * 2)) + data[end:]
    return data


WORKBOOK = xlsx_bytes(Night=as_card())


@st.composite
def spoilt_workbooks(draw):
    """Sound as an archive, so that the damage reaches what is inside."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = draw(st.sampled_from([name for name in old.namelist() if "docProps" not in name]))
        for name in old.namelist():
            new.writestr(name, draw(spoilt(old.read(name))) if name == victim else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        spoilt_workbooks(),
        spoilt(WORKBOOK),
        *(spoilt((EXAMPLES / name).read_bytes()) for name in ("paper-card.csv", "solo-game.txt")),
        spoilt((SHEETS / "games/1.json").read_bytes()),
    ],
    ids=["inside a workbook", "workbook", "csv", "transcript", "save"],
)
@given(st.data())
def test_the_bytes_of_a_file_to_import(files, data):
    with tempfile.TemporaryDirectory() as folder, result_or_our_error():
        Path(folder, "file").write_bytes(data.draw(files))
        source, reading = str(Path(folder, "file")), HowToRead(RULE_SETS["classic"])
        assert list(GameFile(source, TextReader(), reading).games(lambda share: None))


DATES = [
    "1/2/26",
    "31.2.2026",
    "0.0.0000",
    "13/13/2026",
    "2026年12月18日",
    "1 XII 2026",
    "٣/٣/٢٠٢٦",
]


@given(st.sampled_from(codes()), st.sampled_from(["csv", "csv", "xlsx"]), seeds)
def test_a_sheets_labels_titles_and_dates_in_any_language(code, kind, rng):
    language, rows = load(code), as_card()
    headings = [word for words in language.labels.values() for word in words] or ["Date", "Game"]

    def phrase():
        month = rng.choice(language.months or ["Feb"]).split()[0]
        day = f"{rng.choice(['0', '1er', '18.', '31', '99'])} {month} {rng.choice(['26', '2026'])}"
        others = [day, rng.choice(DATES), rng.choice(["2", "²", "第三", "n° 2", ":", "9" * 30])]
        parts = [*rng.choices(headings, k=2), *others]
        return " ".join(rng.sample(parts, rng.randint(1, 3)))

    for row, box in zip(rows[1:], BOXES, strict=False):
        row[0] = rng.choice(language.boxes.get(box, [box]))
    for _ in range(rng.randint(0, 2)):
        rows[rng.choice([0, -1, rng.randrange(len(rows))])][rng.choice([0, 0, 1])] = phrase()
    rows = rng.choice([rows, turned(rows)])
    for _ in range(rng.randint(0, 2)):
        rows.insert(rng.choice([0, 0, 1, len(rows)]), [phrase() for _ in range(rng.randint(1, 3))])
    title = re.sub(r"[/:*?\[\]]", "-", phrase())[:31]
    data = xlsx_bytes(**{title: rows}) if kind == "xlsx" else csv_text(rows).encode()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"sheet.{kind}")
        path.write_bytes(data)
        found = list(
            GameFile(str(path), TextReader("utf-8"), HowToRead(None)).games(lambda _: None)
        )
    assert found
    assert all(isinstance(each, Incoming) or path.name in each.faults[0].text for each in found)


@st.composite
def with_a_value_changed(draw, value):
    if isinstance(value, dict | list) and value and draw(st.integers(0, 4)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value = value.copy()
        value[key] = draw(with_a_value_changed(value[key]))
        return value
    return draw(json_values)


@pytest.fixture(scope="module")
def full_home(tmp_path_factory):
    yacht = Yacht(shutil.copytree(SHEETS, tmp_path_factory.mktemp("full") / "home"))
    yacht("new Ann Bob")
    yacht("new Cy")
    write_clock(yacht.home / "clocks/7.json", Clock().started(table().game, 0))
    return yacht.home


@pytest.mark.parametrize(
    ("name", "commands"),
    [
        ("people.json", ["tally --all", "merge Cy Zoë"]),
        ("clocks/7.json", ["score 44441 4s", "timer 0.001"]),
        ("current", ["card"]),
        ("cache/catalogue", ["play --game 1", "new Di"]),
    ],
)
@given(st.data())
def test_the_small_files_of_a_home(full_home, name, commands, data):
    with table_with(full_home) as yacht:
        path = yacht.home / name
        *_, text = path.read_bytes().splitlines()
        changed = json.dumps(data.draw(with_a_value_changed(json.loads(text)))).encode()
        if name == "cache/catalogue":  # or its checksum would hide the change
            changed = b"%d\n%s" % (zlib.crc32(changed), changed)
        path.write_bytes(data.draw(st.just(changed) | spoilt(path.read_bytes())))
        for command in commands:
            check(yacht.attempt(command))


@pytest.fixture(scope="module")
def cached(tmp_path_factory):
    """Some rules, and the files that the coach has cached for them."""
    yacht = Yacht(tmp_path_factory.mktemp("home"))
    yacht("new Ann Bob --set upper_bonus=5 --set boxes=1s,2s,3s,4s,5s,6s")
    yacht("chances")
    files = {path.name: path.read_bytes() for path in (yacht.home / "cache").iterdir()}
    return Folder(yacht.home).load(1).game.rules, files


@given(st.data())
def test_a_spoilt_cache_is_no_cache(cached, data):
    rules, files = cached
    name = data.draw(st.sampled_from(sorted(files)))
    contents = data.draw(spoilt(files[name]))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(contents)
        found = [read(Path(folder), rules) for read in (cache.read_solve, cache.read_distributions)]
    assert any(each is not None for each in found) == (contents == files[name])
