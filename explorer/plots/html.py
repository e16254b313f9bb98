"""Templates that escape every value. The page and the report share those in this package."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from explorer.genome.region import format_length
from explorer.plots.numbers import format_number


def templates(*folders: Path) -> Environment:
    loader = FileSystemLoader([*folders, Path(__file__).with_name("templates")])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "number": format_number,
        "percent": lambda share: "–" if share != share else f"{share:.0%}",
        "length_in_bp": format_length,
        "fixed": lambda value: "–" if value != value else f"{round(value, 2) + 0:.2f}",
        "factor": lambda log2: "–" if log2 != log2 else f"×{2**log2:.2f}",
    }
    return environment
