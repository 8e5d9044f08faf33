"""Draws each row's ratio over its target as SVG. Usage: berm-bench --json | chart.py > chart.svg"""

import json
import math
import sys

ROW, MIDDLE, OCTAVE = 22, 400, 55

rows = [row for row in map(json.loads, sys.stdin) if row["ratio"] and row["target"]]
height = ROW * (len(rows) + 2)
print(f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}"')
print(' font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>')
print(f'<text x="{MIDDLE}" y="16" text-anchor="middle">The aim</text>')
for index, row in enumerate(rows):
    y = ROW * (index + 1) + 4
    size = min(abs(math.log2(row["ratio"] / row["target"])), 3) * OCTAVE
    x, colour = (MIDDLE, "#3b7d4f") if row["met"] else (MIDDLE - size, "#c4622d")
    print(f'<text x="12" y="{y + 12}">{row["name"].replace("_", " ")}</text>')
    print(f'<rect x="{x:.0f}" y="{y}" width="{size:.0f}" height="15" fill="{colour}"/>')
    figures = f"{row['ratio']:.3g}, for an aim of {row['target']:.3g}"
    print(f'<text x="{max(x + size, MIDDLE) + 8:.0f}" y="{y + 12}">{figures}</text>')
print(f'<path d="M{MIDDLE} {ROW}V{height - 14}" stroke="black"/></svg>')
