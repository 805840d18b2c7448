"""Draws the headline jobs as bars."""
from html import escape
from typing import NamedTuple

OURS, THEIRS = "#2563eb", "#9ca3af"
LEFT, WIDTH, ROW, TOP = 270, 440, 34, 40


class Row(NamedTuple):
    job: str
    ours: float
    rival: str
    theirs: float


def bar(y: int, height: int, length: float, colour: str) -> str:
    return f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{height}" fill="{colour}"/>'


def draw(rows: list[Row]) -> str:
    scale = WIDTH / max(row.ours for row in rows)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{TOP + ROW * len(rows)}" '
             'font-family="sans-serif" font-size="13" fill="#111827">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{LEFT - 10}" y="24" text-anchor="end" font-weight="bold">MB of input a second, one core</text>']
    for x, name, colour in ((LEFT, "qs", OURS), (LEFT + 60, "the tool that is named", THEIRS)):
        parts += [f'<rect x="{x}" y="13" width="12" height="12" fill="{colour}"/>',
                  f'<text x="{x + 17}" y="24">{name}</text>']
    for place, row in enumerate(rows):
        y = TOP + ROW * place
        parts += [f'<text x="{LEFT - 10}" y="{y + 13}" text-anchor="end">{escape(row.job)}</text>',
                  bar(y, 16, scale * row.ours, OURS),
                  bar(y + 17, 8, scale * row.theirs, THEIRS),
                  f'<text x="{LEFT + scale * row.ours + 6:.0f}" y="{y + 13}">'
                  f'{row.ours:,.0f} ({row.ours / row.theirs:.1f}× {row.rival})</text>']
    return "\n".join([*parts, "</svg>\n"])
