"""The fill that rectpack reaches at its best. Reads a JSON list of sets of sizes."""

import itertools
import json
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import rectpack

RULES = [rectpack.MaxRectsBl, rectpack.MaxRectsBssf, rectpack.MaxRectsBaf, rectpack.MaxRectsBlsf]
ORDERS = [rectpack.SORT_AREA, rectpack.SORT_PERI, rectpack.SORT_LSIDE]
WIDTHS = 12


def best_fill(sizes: list[list[int]]) -> float:
    area = sum(width * height for width, height in sizes)
    widest = max(width for width, _ in sizes)
    steps = (0.7 + 1.3 * step / (WIDTHS - 1) for step in range(WIDTHS))
    widths = {max(widest, round(math.sqrt(area) * step)) for step in steps}
    fills = []
    for rule, order, width in itertools.product(RULES, ORDERS, widths):
        packer = rectpack.newPacker(pack_algo=rule, sort_algo=order, rotation=False)
        packer.add_bin(width, sum(height for _, height in sizes))
        for size in sizes:
            packer.add_rect(*size)
        packer.pack()
        placed = packer.rect_list()
        right = max(x + w for _, x, _, w, _, _ in placed)
        bottom = max(y + h for _, _, y, _, h, _ in placed)
        if len(placed) == len(sizes):
            fills.append(float(area / (right * bottom)))
    return max(fills)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        print(*pool.map(best_fill, json.loads(Path(sys.argv[1]).read_text())))
