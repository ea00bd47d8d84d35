"""Draws the speed-ups as an SVG."""

import math
from xml.sax.saxutils import escape

LEFT, WIDTH, TOP, ROW = 170, 560, 50, 20
LEAST, MOST = 0.5, 200.0
OURS, PEER = "#1f6feb", "#afb8c1"


def position(gain: float) -> float:
    return LEFT + WIDTH * math.log(min(max(gain, LEAST), MOST) / LEAST) / math.log(MOST / LEAST)


def bars(gains: dict[str, tuple[float, float]]) -> str:
    """For each kernel our speed-up and the best peer's, on a logarithmic scale."""
    bottom = TOP + ROW * len(gains)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 20}" height="{bottom + 10}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LEFT}" y="18">Speed-up over clang -O3: <tspan fill="{OURS}" font-weight="bold">Loopwright</tspan>, and in grey the best other compiler</text>',
    ]
    for tick in (1, 2, 5, 10, 20, 50, 100):
        parts.append(f'<path d="M{position(tick):.0f} {TOP - 6}V{bottom}" stroke="#e1e4e8"/>')
        parts.append(f'<text x="{position(tick):.0f}" y="{TOP - 10}" text-anchor="middle">{tick}x</text>')
    for row, (name, (ours, peer)) in enumerate(sorted(gains.items(), key=lambda item: -item[1][0])):
        top = TOP + ROW * row
        parts.append(f'<text x="{LEFT - 8}" y="{top + 12}" text-anchor="end">{escape(name)}</text>')
        parts.append(f'<rect x="{LEFT}" y="{top}" width="{position(ours) - LEFT:.0f}" height="10" fill="{OURS}"/>')
        parts.append(f'<rect x="{LEFT}" y="{top + 10}" width="{position(peer) - LEFT:.0f}" height="5" fill="{PEER}"/>')
        parts.append(f'<text x="{position(ours) + 4:.0f}" y="{top + 9}">{ours:.1f}</text>')
    return "\n".join([*parts, "</svg>\n"])
