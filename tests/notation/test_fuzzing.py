"""Any input gives a result or one of our errors, and an error is safe to print."""

import json
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import languages
from scorekeeper.cli.completion import complete
from scorekeeper.cli.prompt.typed_commands import typed_command
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.engine.rules import DEFAULT_RULES, SETTING_KEYS
from scorekeeper.errors import YachtError
from scorekeeper.languages.files import codes, load
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.rule_sets import read_toml, with_assignments
from scorekeeper.notation.text_files import decode
from scorekeeper.notation.transcripts import read_transcript
from scorekeeper.notation.words import SYNONYMS
from scorekeeper.store.documents import Filing, encode, listing_of
from scorekeeper.store.folder import Folder
from scorekeeper.table.previews import preview_entry
from scorekeeper.terminal.confirmations import preview_line
from scorekeeper.terminal.reports.game import full_overview
from tests.games import TRICKY_NAMES, played_logs, seeds, tied
from tests.naive import YATZY
from tests.running import flags_of

words = st.text(max_size=6) | st.sampled_from(
    [
        *COMMANDS,
        *SYNONYMS,
        *TRICKY_NAMES,
        *(flag for name in COMMANDS for flag in flags_of(name)),
        *["44441", "444+25", "4", "of", "4s", "fh", "ls", ",", ";", "-", "#", ":", "²", "٣"],
        *["12", "0", "24*", "6s*", "*", "in", "to", "no", "not", "called", "a", "b"],
        *["except", "bonus", "as written", "none", "Kleine Straße", "poker", "四", "og"],
        *["1", "2", "pair", "pairs", "kind", "S.", "straight", "yatzy", "55555"],
    ]
)
lines = st.lists(words, max_size=6).map(" ".join)
headers = st.builds(
    "{}: {}".format,
    st.sampled_from(["players", "rules", "date", "set", "rule", "event", "copied"]),
    lines | st.sampled_from(["classic", "Ann, Mary", "yacht=9", "1/2/2026", "0.0.0000", "x.toml"]),
)
toml_lines = st.builds(
    "{} = {}".format,
    st.sampled_from([*SETTING_KEYS, "name", "base", "a.b"]) | words,
    st.sampled_from(['"all"', "TRUE", "5", "[1]", "{a=1}", "1979-05-27", "nan", "9" * 5000])
    | words,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | words,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(words, inner, max_size=2),
    max_leaves=6,
)


@contextmanager
def result_or_our_error():
    try:
        yield
    except YachtError as error:
        assert str(error).strip()
        assert "\x1b" not in str(error)


@given(played_logs() | st.builds(tied), st.lists(lines, min_size=6, max_size=12))
def test_entry_lines(log, typed):
    for line in typed:
        shown = preview_entry(log, line)
        assert "\x1b" not in preview_line(shown, 80).plain
        with result_or_our_error():
            complete(line, log.game)
            log.enter(read_line(line, log.game))
        with result_or_our_error():
            typed_command(line, log.game)


@given(played_logs(), st.sampled_from(codes()), st.booleans(), seeds)
def test_lines_with_another_languages_words(log, code, is_chosen, rng):
    language = load(code)
    boxes = [word for spellings in language.boxes.values() for word in spellings]
    foreign = [*boxes, *language.numbers, *language.ands] or ["fours"]
    english = [*log.game.names, "fix", "call", "keep", "to", "44441", "12", "3", "*", ",", "bonus"]
    with mock.patch.object(languages, "_chosen", language if is_chosen else None):
        for _ in range(8):
            word = rng.choice(foreign)
            parts = [rng.choice([word, word, word[:-1], word.upper()]), rng.choice(foreign)]
            parts = [*parts[: rng.choice([1, 1, 2])], *rng.sample(english, rng.randint(0, 3))]
            line = rng.choice([" ", " ", " ", ""]).join(rng.sample(parts, len(parts)))
            with result_or_our_error():
                log.enter(read_line(line, log.game))


@given(st.lists(headers | lines, max_size=4), st.lists(headers | lines, max_size=4), st.booleans())
def test_transcripts(above, below, with_players):
    with result_or_our_error():
        read_transcript("\n".join([*above, "players: Ann, Mary" * with_players, *below]))


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"players: A"]), st.binary())
def test_bytes(start, data):
    with result_or_our_error():
        read_transcript(decode(start + data, "file").text)


@given(st.lists(toml_lines | lines, max_size=3))
def test_rules_files(parts):
    with result_or_our_error():
        read_toml("\n".join(parts))


@given(st.lists(words | st.sampled_from([*'+-,[]" ', *YATZY["boxes"], "1s 2s 3s 4s 5s 6s "])))
def test_cards(pieces):
    with result_or_our_error():
        rules = with_assignments(DEFAULT_RULES, [f"boxes={''.join(pieces)}"])
        assert with_assignments(DEFAULT_RULES, rules.changes) == rules
    with result_or_our_error():
        read_toml(f"boxes = {json.dumps(pieces)}")


@given(played_logs(), st.data())
def test_saved_games(log, data):
    for _ in range(5):
        tables = json.loads(json.dumps({"game": {"1": encode(Filing(date(2026, 12, 18)), log)}}))
        holder, key = {"": tables}, ""
        root = holder
        for _ in range(data.draw(st.sampled_from([0, 1, 2, 3, 4, 4, 5, 5, 5, 6]))):
            inside = holder[key]
            if isinstance(inside, dict | list) and inside:
                keys = list(inside) if isinstance(inside, dict) else range(len(inside))
                holder, key = inside, data.draw(st.sampled_from(keys))
        holder[key] = data.draw(json_values)
        with tempfile.TemporaryDirectory() as home, result_or_our_error():
            folder = Folder(Path(home))
            folder.path(1).parent.mkdir()
            folder.path(1).write_text(json.dumps(root[""]))
            listing = folder.listing(1)
            saved = folder.load(1)
            assert listing == listing_of(saved)
            assert full_overview(saved.log.game, 1, 80)
