"""Bitmap fonts, in the ways that tools and artists lay them out."""

from random import Random

from PIL import Image

import layouts
import typesetting
from drawing import CLEAR, Box, colour, visible_box
from interfaces import padded
from layouts import Layout, Placed
from typesetting import TextStyle


def font_sheet(rng: Random) -> Layout:
    style = TextStyle.random(rng, rng.choice([9, 11, 12, 14, 16, 18, 20, 24, 28, 32, 40, 52]))
    arrange = rng.choice([in_cells, in_cells, in_rows, in_rows, in_rows, packed, packed, in_frames])
    return arrange(rng, typesetting.alphabet(rng, style))


def in_cells(rng: Random, glyphs: list[Image.Image]) -> Layout:
    width = max(glyph.width for glyph in glyphs) + rng.choice([0, 1, 2, 4, 8])
    height = glyphs[0].height + rng.choice([0, 0, 1, 2, 6])
    if rng.random() < 0.5:
        width = height = -(-max(width, height) // 8) * 8
    columns = rng.choice([16, 16, 16, 10, 8, 13, 32])
    first, across = rng.choice([0, 1, 1, columns * 2 + 1]), rng.choice([0, 0.5, 0.5])
    placed, cells = [], []
    for number, glyph in enumerate(glyphs, first):
        x, y = number % columns * width, number // columns * height
        placed.append(
            (glyph, x + int((width - glyph.width) * across), y + (height - glyph.height) // 2)
        )
        cells.append((x, y, x + width, y + height))
    size = max(cell[2] for cell in cells), cells[-1][3]
    return Layout(size, placed, frames=cells)


def rows_of(glyphs: list[Image.Image], width: int, gaps: tuple[int, int]) -> list[list[Placed]]:
    rows: list[list[Placed]] = [[]]
    x, y = gaps
    for glyph in glyphs:
        if rows[-1] and x + glyph.width + gaps[0] > width:
            rows.append([])
            x, y = gaps[0], y + glyph.height + gaps[1]
        rows[-1].append((glyph, x, y))
        x += glyph.width + gaps[0]
    return rows


def in_rows(rng: Random, glyphs: list[Image.Image]) -> Layout:
    """As typed, with or without spaces. Each row is a word for whoever reads it so."""
    height = glyphs[0].height
    gap = max(1, round(height * rng.choice([0.04, 0.08, 0.15, 0.25, 0.35, 0.6])))
    rows = rows_of(glyphs, height * rng.randint(7, 22), (gap, rng.choice([0, 1, 2, height // 4])))
    layout = layouts.enclose(rng, [placed for row in rows for placed in row])
    right, down = (a - b for a, b in zip(layout.sprites[0][1:], rows[0][0][1:]))
    for row in rows:
        boxes = [
            typesetting.moved(visible_box(it) or (0, 0, 1, 1), x + right, y + down)
            for it, x, y in row
        ]
        layout.words.append(
            (boxes[0][0], min(it[1] for it in boxes), boxes[-1][2], max(it[3] for it in boxes))
        )
    return padded(rng, layout)


def packed(rng: Random, glyphs: list[Image.Image]) -> Layout:
    if rng.random() < 0.5:
        rng.shuffle(glyphs)
    return padded(rng, layouts.packed(rng, glyphs, gaps=[1, 1, 2, 2, 3]))


def in_frames(rng: Random, glyphs: list[Image.Image]) -> Layout:
    """Each glyph in a clear cell of its own width, with a colour between the cells."""
    rim, line, is_strip = rng.choice([0, 1, 1, 2]), rng.choice([1, 1, 2]), rng.random() < 0.4
    gaps = line + 2 * rim, 0 if is_strip else line
    rows = rows_of(glyphs, 4000 if is_strip else glyphs[0].height * rng.randint(8, 20), gaps)
    placed = layouts.moved([it for row in rows for it in row], -rim, 0)
    cells: list[Box] = [(x - rim, y, x + it.width + rim, y + it.height) for it, x, y in placed]
    size = max(cell[2] for cell in cells) + line, cells[-1][3] + gaps[1]
    frames = Image.new(
        "RGBA", size, rng.choice([(255, 0, 255, 255), (255, 255, 0, 255), colour(rng)])
    )
    for cell in cells:
        frames.paste(CLEAR, cell)
    return Layout(size, placed, rims=[(frames, 0, 0)])
