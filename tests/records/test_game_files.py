"""What `import` and `replay` make of files that are not clean UTF-8 transcripts."""

import shutil

import pytest

from tests.running import EXAMPLES

RUSSIAN = "players: Иван, Ann\nИван 44441 4s\njoin Оля\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["import", "replay"])
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((["Zoë", "Иван"], it) for it in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        (["Zoë", "Jürgen", "François"], "cp1252"),
    ],
)
def test_the_encoding_is_found_and_the_names_are_shown(yacht, command, names, encoding):
    text = f"players: {', '.join(names)}\n" + "".join(f"{name} 44441 4s\n" for name in names)
    result = yacht(command, "-", stdin=text.encode(encoding))
    assert ([name for name in names if name not in result.out], result.err) == ([], "")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "shift_jis", "UTF-16"])
def test_encoding_overrides_the_guess_in_a_shell_and_at_the_prompt(yacht, tmp_path, encoding):
    (tmp_path / "game.txt").write_bytes(RUSSIAN.encode(encoding))
    assert yacht(f"import game.txt --encoding {encoding}").err == ""
    assert yacht("play", stdin=f"import game.txt --encoding {encoding}").err == ""
    assert [game["players"] for game in yacht.json("games")] == [["Иван", "Ann", "Оля"]] * 2


def test_a_refusal_that_a_misread_code_page_caused_names_it_and_the_flag(yacht):
    data = "players: さくら, たろう\nさくら 44441 4s\n".encode("cp932")
    assert "If that is wrong, name the encoding" in yacht.refuses(
        "replay -", stdin=data + b"oops 9"
    )
    assert "さくら" in yacht("replay - --encoding cp932", stdin=data).out
    assert "encoding" not in yacht.refuses("replay -", stdin="players: Zoë\nZoë 9")


def test_bytes_that_are_no_text_are_refused_with_the_flag(yacht):
    assert "--encoding cp1251" in yacht.refuses("replay -", stdin=bytes(range(32)))
    russian = RUSSIAN.encode("cp1251")
    assert "not text in utf-8" in yacht.refuses("replay - --encoding utf-8", stdin=russian)


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "punycode", "undefined", ""])
def test_an_unknown_encoding_is_refused(yacht, name):
    assert "not an encoding" in yacht.refuses("replay", "-", "--encoding", name, stdin=RUSSIAN)


def test_a_rules_file_takes_the_flag_too(yacht, tmp_path):
    (tmp_path / "ours.toml").write_bytes('name = "Иван"'.encode("cp1251"))
    (tmp_path / "game.txt").write_text("rules: ours.toml\nplayers: Ann")
    for command in ("new Ann --rules ours.toml", "rules ours.toml", "replay game.txt"):
        assert "Иван" in yacht(f"{command} --encoding cp1251").out


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("export --format json", "JSON"),
        ("games --json", "JSON"),
        ("export --format html", "HTML"),
        ("rules --toml", "a rules file"),
    ],
)
def test_our_other_outputs_are_refused_as_what_they_are(yacht, command, kind):
    yacht("import", EXAMPLES / "called-game.txt")
    assert f"looks like {kind}, not a transcript" in yacht.refuses(
        "import -", stdin=yacht(command).out
    )


def test_rich_text_is_refused_as_such(yacht):
    text = "{\\rtf1\\ansi\nrules: calls\\\nplayers: Ann, Bob\\\n}"
    assert "save it as plain text" in yacht.refuses("replay -", stdin=text)


@pytest.mark.parametrize(
    "name",
    ["1 (conflicted copy).json", "1.sync-conflict-2026.json", "01.json", "1.json.bak", "0.json"],
)
def test_a_copy_among_the_games_is_named_and_can_be_brought_in_whole(yacht, name):
    yacht("play Ann Bob", stdin="44441 4s\n12345 ss\nundo")
    copy = shutil.copy(yacht.home / "games/1.json", yacht.home / "games" / name)
    assert "already game 1" in yacht("import", copy).words
    yacht("undo")
    for command in ("games", "stats"):
        assert f'yacht import "{copy}"' in yacht(command).err
    assert "near twin of game 1, but has Ann's Fours 16, not open" in yacht.refuses("import", copy)
    assert "replaced game 1" in yacht("import", copy, "--twins", "replace").words
    assert "Bob scores 30" in yacht("redo").out


def test_no_tally_is_given_without_a_finished_game_that_only_a_stray_copy_has(yacht):
    yacht("result Ann 200 Bob 100"), yacht("result Ann 90 Bob 280")
    copy = shutil.copy(yacht.home / "games/2.json", yacht.home / "games/2 (copy).json")
    assert "Bob" in yacht("tally --all").out
    yacht("delete 2 --yes")
    assert "may count here" in yacht.refuses("tally --all")
    yacht("import", copy)
    assert len(yacht.json("tally --all")["games"]) == 2


def test_hidden_files_and_a_systems_own_are_not_mentioned(yacht):
    yacht("new Ann")
    for name in (".1.json.tmp", "._1.json", "Thumbs.db"):
        (yacht.home / "games" / name).touch()
    assert yacht("games").err == ""


def test_a_damaged_copy_is_refused_with_its_damage(yacht):
    yacht("play Ann", stdin="44441 4s")
    damaged = yacht.saves()["1.json"].replace(b'"box"', b'"Box"')
    assert "damaged save: entry 1" in yacht.refuses("import -", stdin=damaged)
