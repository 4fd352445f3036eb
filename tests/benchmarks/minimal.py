"""The yardstick: the least that a Typer, TinyDB and Rich program can do."""

import tinydb  # noqa: F401
import typer
from rich.console import Console
from rich.table import Table

app = typer.Typer()


@app.command()
def main():
    table = Table("Player", "Total")
    table.add_row("Ann", "16")
    Console().print(table)


app()
