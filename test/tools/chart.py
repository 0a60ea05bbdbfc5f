#!/usr/bin/env python3
"""Turns the table of `./dev peers` into an SVG chart of its ratios, on a log scale."""

import math
import re
import sys
from html import escape

ROW, LABELS, DOUBLING, TOP = 20, 600, 42, 44
LEAST, MOST = -4, 6  # The axis, in doublings.


def x_of(ratio: float) -> float:
    return LABELS + DOUBLING * (min(max(math.log2(ratio), LEAST), MOST) - LEAST)


def text(x: float, y: int, anchor: str, words: str) -> None:
    print(f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>')


rows = [[re.sub(r"[`\\]", "", cell) for cell in line.strip("| \n").split(" | ")]
        for line in sys.stdin][2:]
width, height = x_of(2**MOST) + 50, TOP + ROW * len(rows) + 10
print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height}" '
      'font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="white"/>')
text(x_of(2**MOST), 16, "end", "How many times faster xtr is than the peer.")
for step in range(LEAST, MOST + 1):
    print(f'<path d="M{x_of(2**step):.0f} {TOP}V{height - 10}" stroke="{"#ddd" if step else "#555"}"/>')
    text(x_of(2**step), TOP - 6, "middle", str(2**step) if step >= 0 else f"1/{2**-step}")
for number, (ours, _, peer, _, ratio) in enumerate(rows):
    y = TOP + ROW * number
    left, right = sorted((x_of(1), x_of(float(ratio))))
    text(LABELS - 8, y + 14, "end", f"{ours} against {peer}")
    print(f'<rect x="{left:.0f}" y="{y + 3}" width="{right - left:.0f}" height="14" '
          f'fill="{"#2b7bba" if float(ratio) >= 1 else "#d9822b"}"/>')
    text(right + 5, y + 14, "start", ratio)
print("</svg>")
