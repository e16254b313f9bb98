"""Print results as Markdown."""

from collections.abc import Sequence


def markdown(header: Sequence[str], rows: Sequence[Sequence[object]], decimals: int) -> str:
    lines = [
        header,
        ["---"] * len(header),
        *([cell if isinstance(cell, str) else f"{cell:.{decimals}f}" for cell in row] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
