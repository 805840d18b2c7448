"""Draws the headline jobs as bars."""
from html import escape

SERIES = {"qs": "#2563eb", "PHP": "#9ca3af", "Node": "#d1d5db"}
LEFT, WIDTH, ROW, TOP = 290, 480, 38, 44


def bar(y: int, height: int, speed: float, fastest: float, colour: str) -> str:
    return f'<rect x="{LEFT}" y="{y}" width="{WIDTH * speed / fastest:.0f}" height="{height}" fill="{colour}"/>'


def draw(speeds: dict[str, dict[str, float]]) -> str:
    """`speeds` has each job's MB/s for each of SERIES."""
    fastest = max(row["qs"] for row in speeds.values())
    height = TOP + ROW * len(speeds)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{height}" '
             'font-family="sans-serif" font-size="13" fill="#111827">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{LEFT - 10}" y="24" text-anchor="end" font-weight="bold">MB of input a second</text>']
    for place, (name, colour) in enumerate(SERIES.items()):
        parts += [f'<rect x="{LEFT + 70 * place}" y="13" width="12" height="12" fill="{colour}"/>',
                  f'<text x="{LEFT + 70 * place + 17}" y="24">{name}</text>']
    for place, (job, row) in enumerate(speeds.items()):
        y = TOP + ROW * place
        parts += [f'<text x="{LEFT - 10}" y="{y + 13}" text-anchor="end">{escape(job)}</text>',
                  bar(y, 16, row["qs"], fastest, SERIES["qs"]),
                  bar(y + 17, 6, row["PHP"], fastest, SERIES["PHP"]),
                  bar(y + 24, 6, row.get("Node", 0), fastest, SERIES["Node"]),
                  f'<text x="{LEFT + WIDTH * row["qs"] / fastest + 6:.0f}" y="{y + 13}">'
                  f'{row["qs"]:,.0f} ({row["qs"] / row["PHP"]:.0f}× PHP)</text>']
    return "\n".join([*parts, "</svg>\n"])
