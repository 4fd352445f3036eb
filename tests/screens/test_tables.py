import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Grid
from tests.games import TRICKY_NAMES
from tests.running import SHELL_COMMANDS, flags_of

names = st.lists(st.sampled_from(TRICKY_NAMES), min_size=1, max_size=4).map(" ".join)
figures = st.lists(st.integers(100_000, 10**9).map(str), min_size=4, max_size=4)


@pytest.mark.parametrize("draw", [grid.draw_framed, grid.draw])
@given(st.lists(st.tuples(names, figures, names), min_size=1, max_size=4), st.integers(26, 120))
def test_a_table_fits_any_window_and_cuts_no_number(draw, rows, width):
    cells = [[name, *numbers, remark] for name, numbers, remark in rows]
    table = Grid(["Player", "A", "B", "C", "D", "Remark"], cells, text_columns=(0, 5))
    lines = [line.plain for line in draw(table, width)]
    assert max(map(cell_len, lines)) <= width
    assert {number for _, numbers, _ in rows for number in numbers} <= {*" ".join(lines).split()}
    assert "…" not in "".join(lines)


def test_a_report_has_a_frame_unless_the_window_needs_the_room():
    table = Grid(["Player", "Total"], [["Ann of the Seven Seas and Bays", "16"]])
    assert grid.draw_framed(table, 41)[0].plain.startswith("╭")
    assert grid.draw_framed(table, 40)[0].plain.startswith("Player")


def test_a_frame_is_drawn_in_plain_characters_on_an_ascii_terminal(yacht):
    yacht("new Ann Bob")
    _, top, heads, *_ = yacht.process("standings", env={"PYTHONIOENCODING": "ascii"}).out.split(
        "\n"
    )
    assert (heads, set(top)) == ("| Place  Player  Total  Behind |", {"+", "-"})


@pytest.mark.parametrize("columns", [40, 59, 60, 80])
def test_help_cuts_no_flag_short(yacht, columns):
    assert "--install-completion" in yacht("--help", columns=columns).out
    for name in SHELL_COMMANDS:
        shown = yacht(f"{name} --help", columns=columns).out
        assert [flag for flag in flags_of(name) if flag not in shown] == []
