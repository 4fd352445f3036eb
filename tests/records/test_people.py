"""Merged names, and names that may need it."""

import pytest
from tinydb import TinyDB

from scorekeeper.cli.completion import complete, complete_in_list
from scorekeeper.records.people import nearest_name
from tests.games import enter, table
from tests.records.seasons import add_game, finished


@pytest.fixture
def spellings(yacht):
    add_game(yacht, Katherine=20, Bob=10)
    add_game(yacht, Kathryn=30, Bob=10)
    add_game(yacht, Kate=5, Bob=10, Cy=6)
    return yacht


def games_by_name(yacht):
    in_stats = {record["name"]: record["games"] for record in yacht.json("stats")}
    assert in_stats == {each["name"]: each["games"] for each in yacht.json("tally")["players"]}
    return in_stats


def test_a_merge_changes_the_records_and_no_game_and_can_be_undone(spellings):
    saves, apart = spellings.saves(), games_by_name(spellings)
    assert "Kathryn now counts as Katherine" in spellings("merge kathryn into Katherine").out
    assert games_by_name(spellings) == {"Katherine": 2, "Bob": 3, "Kate": 1, "Cy": 1}
    assert spellings.json("stats Kathryn")[0]["form"] == [20, 30]
    rivals = spellings.json("stats Bob")[0]["head_to_head"]
    assert rivals[0] == {"name": "Katherine", "ahead": 0, "behind": 2, "level": 0}
    assert "Kathryn Katherine" in spellings("merge").words
    with TinyDB(spellings.home / "people.json") as database:
        assert database.table("merges").all() == [{"name": "Kathryn", "into": "Katherine"}]
    spellings("merge --undo KATHRYN")
    assert (games_by_name(spellings), spellings.saves()) == (apart, saves)
    assert "No names are merged" in spellings("merge").out


def test_merges_chain_and_each_link_is_undone_alone(spellings):
    spellings("merge Kate Kathryn")
    spellings("merge Kathryn Katherine")
    assert games_by_name(spellings)["Katherine"] == 3
    spellings("merge --undo Kathryn")
    assert games_by_name(spellings) == {"Katherine": 1, "Kathryn": 2, "Bob": 3, "Cy": 1}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Bob Katherine", "sat at one table in game 1"),
        ("Cy Kathryn", "Cy and Kate sat at one table in game 3"),
        ("Kathryn Cy", "Kate and Cy sat at one table in game 3"),
        ("Kathryn Kate", "Kate already counts as Kathryn"),
        ("Kate Katherine", "merge --undo Kate"),
        ("Bob bob", "That is Bob twice"),
        ("Kathryn Katherin", "did you mean Katherine?"),
        ("Kathryn", "Name two players"),
        ("--undo Bob", "merge --undo takes Kate"),
    ],
)
def test_a_merge_that_cannot_be_right_is_refused(spellings, line, complaint):
    spellings("merge Kate Kathryn")
    before = (spellings.home / "people.json").read_bytes()
    assert complaint in spellings.refuses(f"merge {line}")
    assert (spellings.home / "people.json").read_bytes() == before


def test_names_with_spaces_need_no_quotes(yacht):
    yacht("new", "Mary Lou")
    yacht("new", "Mary Louise")
    assert "Mary Lou now counts as Mary Louise" in yacht("merge Mary Lou Mary Louise").out


def test_two_merged_names_at_a_later_table_count_apart_there(spellings):
    spellings("merge Kathryn Katherine")
    assert (
        "they are both in this game"
        in spellings("import -", stdin=finished(Kathryn=7, Katherine=8)).err
    )
    assert (games_by_name(spellings)["Katherine"], games_by_name(spellings)["Kathryn"]) == (3, 1)


def test_a_lone_player_s_marks_follow_a_merge(spellings):
    spellings("merge Kathryn Katherine")
    spellings("new Kathryn --rules classic")
    assert "Average 25.0" in spellings("standings").out


@pytest.mark.parametrize("damage", ["", "{", '{"merges": {"1": {"name": 3}}}', "[]"])
def test_a_damaged_list_is_named_and_left_alone(spellings, damage):
    (spellings.home / "people.json").write_text(damage)
    assert "people.json is left as it is" in spellings("stats").err
    for command in ("merge Kathryn Katherine", "tally --all", "records", "export --all"):
        assert "is damaged" in spellings.refuses(command)
    assert (spellings.home / "people.json").read_text("utf-8") == damage
    spellings("new Ann")


def test_nothing_is_exported_over_the_list(spellings):
    path = spellings.home / "people.json"
    assert "nothing is exported" in spellings.refuses("export", "-o", path, "--force")


@pytest.mark.parametrize(
    ("new", "known", "is_near"),
    [
        *(("Zoe", "Zoë", True), ("Kathryn", "Katherine", True), ("Catherine", "Katherine", True)),
        *(("OBrien", "O’Brien", True), ("Jon", "John", True), ("Marylou", "Mary Lou", True)),
        *(("Dan", "Ann", False), ("Mary Ann", "Mary Lou", False), ("Player 2", "Player 1", False)),
        *(("Al", "Ali", True), ("Bob", "Rob", False), ("Chris", "Christopher", False)),
    ],
)
def test_which_names_are_near(new, known, is_near):
    assert nearest_name(new, [known]) == (known if is_near else None)


@pytest.mark.parametrize("command", ["new Zoe", "play Zoe", "join Zoe", "rename Cy Zoe"])
def test_a_new_name_near_a_known_one_gets_a_note(yacht, command):
    add_game(yacht, Zoë=20, Bob=10)
    for _ in range(8):  # so that only the catalogue remembers her
        yacht("new Cy")
    assert "Zoe is a new name, and is like Zoë" in yacht(command).err
    assert yacht("new Zoe Di").err == ""


def test_names_at_one_table_and_a_name_being_mended_get_no_note(yacht):
    add_game(yacht, Ann=20, Bob=10)
    assert yacht("new Ann Anna Kathrine").err == ""
    assert yacht("rename Kathrine Katherine").err == ""
    assert "merge Bobb Bob" in yacht("import -", stdin=finished(Bobb=20)).err


KNOWN = ["Mary Lou", "Zoë", "Bob", "Bea"]


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("z", ["Zoë"]),
        ("Bob b", ["Bea"]),
        ("Bob, ma", ["Mary Lou"]),
        ("Bob ma", ['"Mary Lou"']),
        ('"Ma', ['Mary Lou"']),
        ("Zoë, Mary Lou, ", ["Bob", "Bea"]),
    ],
)
def test_known_names_are_completed_in_a_list(line, options):
    assert complete_in_list(line, KNOWN).options == options


def test_known_names_are_completed_after_the_verbs_that_take_them():
    game = enter(table("Bob Cy Zed"), "leave Zed").game
    lines = ("join b", "add z", "new Cy z", "merge b", "score z")
    found = [complete(line, game, lambda: KNOWN).options for line in lines]
    assert found == [["Bea"], ["Zed"], ["Zoë"], ["Bob", "Bea"], ["Zed"]]


def test_a_name_that_is_changed_in_an_old_game_is_known_from_then_on(yacht):
    yacht("new Ann Bob")
    for _ in range(10):  # so that only the catalogue has the first game
        yacht("new Cy")
    yacht("rename Ann Zoë --game 1")
    assert "Zoe is a new name, and is like Zoë" in yacht("new Zoe").err
