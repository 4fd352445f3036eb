"""The templates of the printable pages, which need no network and run no script."""

from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_page(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("scorekeeper.files"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["in_full"] = _in_full
    return environment.get_template(template).render(values)


def _in_full(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"
