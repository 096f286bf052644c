"""Ways to arrange sprites on a sheet."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import numpy as np
from PIL import Image
from scipy import ndimage, signal

from drawing import Box, Colour, Size, colour, is_opaque, text, trimmed

CAPTIONS = ("Idle", "Walk left", "Run", "Attack 2", "Jump and fall", "ITEMS", "Free to use.")

# An image, and its left and top.
Placed = tuple[Image.Image, int, int]


@dataclass
class Layout:
    size: Size
    sprites: list[Placed]
    captions: list[Placed] = field(default_factory=list)
    # Guide lines may be drawn on whatever lies outside these.
    cells: list[Box] = field(default_factory=list)
    # Art that belongs in no box.
    rims: list[Placed] = field(default_factory=list)
    # On a grid, the whole cells.
    frames: list[Box] = field(default_factory=list)
    # Runs of glyphs, besides those that the sprites know of.
    words: list[Box] = field(default_factory=list)


def enclose(rng: Random, sprites: list[Placed], captions: list[Placed] | None = None) -> Layout:
    """Puts a margin round what is placed, and sometimes unused room as well."""
    captions = captions or []
    margin = rng.choice([0, 0, 1, 2, 4, 9])
    width = max(x + image.width for image, x, _ in sprites + captions) + 2 * margin
    height = max(y + image.height for image, _, y in sprites + captions) + 2 * margin
    if rng.random() < 0.35:
        width, height = width + rng.randint(0, 60), height + rng.randint(0, 60)
    return Layout((width, height), moved(sprites, margin, margin), moved(captions, margin, margin))


Arrange = Callable[[Random, list[Image.Image]], Layout]


def moved(placed: list[Placed], right: int, down: int) -> list[Placed]:
    return [(image, x + right, y + down) for image, x, y in placed]


def sheet_width(rng: Random, sprites: list[Image.Image], gap: int) -> int:
    area = sum((sprite.width + gap) * (sprite.height + gap) for sprite in sprites)
    widest = max(sprite.width for sprite in sprites) + gap
    return max(widest, round(math.sqrt(area) * rng.uniform(1, 1.8)))


def shelves(
    rng: Random, sprites: list[Image.Image], has_captions: bool = False, has_gaps: bool = True
) -> Layout:
    gap = rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 9, 14, 22] + [8, 12] * has_captions)
    slack, alignment = rng.choice([0, 0, 0, 2, 6]), rng.choice([0, 0, 0.5, 1])
    gap, slack = gap * has_gaps, slack * has_gaps
    width = 440 if len(sprites) < 10 else sheet_width(rng, sprites, gap)
    rows: list[list[tuple[Image.Image, int]]] = [[]]
    x = 0
    for sprite in map(trimmed, sprites):
        if x and x + sprite.width > width:
            rows.append([])
            x = 0
        rows[-1].append((sprite, x))
        x += sprite.width + gap + rng.randint(0, slack)
    placed: list[Placed] = []
    captions: list[Placed] = []
    y, row_gap = 0, rng.choice([gap, gap, rng.randint(1, 20) * has_gaps])
    text_style = rng.randint(9, 13), ink(rng), rng.random() < 0.4
    for row in rows:
        if has_captions:
            captions.append((text(rng.choice(CAPTIONS), *text_style), 0, y))
            y += captions[-1][0].height + rng.randint(1, 5)
        height = max(sprite.height for sprite, _ in row)
        placed += [(s, x, y + int((height - s.height) * alignment)) for s, x in row]
        y += height + row_gap
    return enclose(rng, placed, captions)


def ink(rng: Random) -> Colour:
    return rng.choice([(255, 255, 255, 255), (0, 0, 0, 255), colour(rng)])


def captioned(rng: Random, sprites: list[Image.Image]) -> Layout:
    return shelves(rng, sprites, has_captions=True)


def abutting(rng: Random, sprites: list[Image.Image]) -> Layout:
    return shelves(rng, sprites, has_gaps=False)


def labelled(rng: Random, sprites: list[Image.Image]) -> Layout:
    """Each sprite has its number or name just above or below it."""
    arrangements: list[Arrange] = [shelves, grid]
    layout = rng.choice(arrangements)(rng, sprites)
    text_style = rng.randint(7, 10), ink(rng), rng.random() < 0.3
    gap, is_above, is_centred = rng.randint(1, 4), rng.random() < 0.6, rng.random() < 0.4
    stem, first = rng.choice(["", "", "", "f", "no "]), rng.choice([0, 1, 20, 100, 1400])
    # Spreading the layout out makes the room.
    least = min(min(sprite.size) for sprite in sprites)
    across, down = (1 + rng.randint(*room) / max(least, 12) for room in ((10, 24), (16, 24)))
    placed, captions = [], []
    for number, (sprite, x, y) in enumerate(layout.sprites, first):
        sprite, label = trimmed(sprite), text(f"{stem}{number}", *text_style)
        x, y = round(x * across) + 16, round(y * down) + 16
        left = x + (sprite.width - label.width) // 2 * is_centred
        top = y - gap - label.height if is_above else y + sprite.height + gap
        placed.append((sprite, x, y))
        captions.append((label, max(left, 0), top))
    return enclose(rng, placed, captions)


def packed(rng: Random, sprites: list[Image.Image], gaps: list[int] | None = None) -> Layout:
    """Drops each sprite at the highest place on the skyline, as an atlas packer does."""
    gap, faintest = rng.choice(gaps or [0, 0, 1, 1, 2, 2]), rng.choice([1, 16])
    sprites = [trimmed(sprite, faintest) for sprite in sprites]
    if rng.random() < 0.5:
        sprites.sort(key=lambda sprite: -sprite.height)
    skyline = np.zeros(sheet_width(rng, sprites, gap), int)
    placed = []
    for sprite in sprites:
        tops = np.lib.stride_tricks.sliding_window_view(skyline, sprite.width + gap).max(1)
        x, y = int(tops.argmin()), int(tops.min())
        skyline[x : x + sprite.width + gap] = y + sprite.height + gap
        placed.append((sprite, x, y))
    return enclose(rng, placed)


def extruded(rng: Random, sprites: list[Image.Image]) -> Layout:
    """Packed, with each sprite's edge repeated into the padding so that it doesn't bleed."""
    layout = with_margin(packed(rng, sprites, gaps=[2]), 1)
    for sprite, x, y in layout.sprites:
        rim = np.pad(np.asarray(sprite), ((1, 1), (1, 1), (0, 0)), "edge")
        rim[1:-1, 1:-1] = 0
        layout.rims.append((Image.fromarray(rim), x - 1, y - 1))
    return layout


def scattered(rng: Random, sprites: list[Image.Image]) -> Layout:
    """Places the sprites at random, on a sheet that grows until they fit."""
    gap = rng.choice([2, 4, 8, 14])
    width = sheet_width(rng, sprites, gap + rng.choice([6, 6, 20, 50]))
    placed: list[Placed] = []
    height = rng.choice([40, width * 2 // 3])
    for sprite in map(trimmed, sprites):
        while True:
            x, y = rng.randint(0, width - sprite.width), rng.randint(0, height)
            if is_clear(placed, (sprite, x, y), gap):
                break
            height += 2
        placed.append((sprite, x, y))
    return enclose(rng, placed)


def sparse(rng: Random, sprites: list[Image.Image]) -> Layout:
    """A few sprites anywhere on a sheet of a round size, which some grid always happens to fit."""
    sprites = [trimmed(sprite) for sprite in sprites[: rng.randint(3, 9)]]
    side = max(max(sprite.size) for sprite in sprites) * rng.uniform(3, 10)
    size = rng.choice(
        [(1 << round(math.log2(side)),) * 2, (int(side) // 8 * 8, int(side) // 10 * 8)]
    )
    placed: list[Placed] = []
    for sprite in sprites:
        for _ in range(20):
            x, y = rng.randint(0, size[0] - sprite.width), rng.randint(0, size[1] - sprite.height)
            if is_clear(placed, (sprite, x, y), 6):
                placed.append((sprite, x, y))
                break
    return Layout((size[0], size[1]), placed)


def is_clear(placed: list[Placed], new: Placed, gap: int) -> bool:
    sprite, x, y = new
    return not any(
        -sprite.width - gap < x - left < other.width + gap
        and -sprite.height - gap < y - top < other.height + gap
        for other, left, top in placed
    )


def glows_meeting(rng: Random, sprites: list[Image.Image]) -> Layout:
    """Shelves on which each sprite's glow ends where its neighbour's begins."""
    reach, strongest, paint = (
        rng.randint(2, 8),
        rng.randint(40, 150),
        rng.choice([(0, 0, 0), colour(rng)[:3]]),
    )
    glowing = []
    for sprite in map(trimmed, sprites):
        image = Image.new("RGBA", (sprite.width + 2 * reach, sprite.height + 2 * reach))
        for depth in range(reach):
            ring = depth, depth, image.width - depth, image.height - depth
            image.paste((*paint, strongest * (depth + 1) // reach), ring)
        image.alpha_composite(sprite, (reach, reach))
        glowing.append(image)
    return abutting(rng, glowing)


def nested(rng: Random, sprites: list[Image.Image]) -> Layout:
    """Packs by pixels, so that boxes overlap while the art does not."""
    gap, sprites = rng.randint(2, 7), [trimmed(sprite, 1) for sprite in sprites]
    width = sheet_width(rng, sprites, gap) + 20
    taken = np.zeros((sum(sprite.height + gap for sprite in sprites), width), np.float32)
    placed, bottom = [], 0
    for sprite in sprites:
        art = np.asarray(sprite)[..., 3] > 0
        near = ndimage.maximum_filter(taken[: bottom + gap + sprite.height], 2 * gap + 1)
        is_free = signal.fftconvolve(near, art[::-1, ::-1], "valid") < 0.5
        y, x = map(int, np.argwhere(is_free)[0])
        taken[y : y + sprite.height, x : x + sprite.width] += art
        placed.append((sprite, x, y))
        bottom = max(bottom, y + sprite.height)
    return enclose(rng, placed)


def cells_of(
    rng: Random, sprites: list[Image.Image], columns: int, spacing: int, padding: int
) -> Layout:
    anchor = rng.choice(["centre", "centre", "centre", "bottom", "bottom", "corner", "jitter"])
    width = max(sprite.width for sprite in sprites) + padding
    height = max(sprite.height for sprite in sprites) + padding
    if max(width, height) < 1.4 * min(width, height) and padding and rng.random() < 0.6:
        width = height = max(width, height)
    if padding and rng.random() < 0.6:
        width, height = (-(-side // 8) * 8 for side in (width, height))
    if anchor == "jitter" and padding > 12:
        anchor = "centre"
    blanks = rng.choice([0, 0, 0, 0.1, 0.25])
    placed, index = [], 0
    for sprite in sprites:
        while index and rng.random() < blanks:
            index += 1
        across, down = width - sprite.width, height - sprite.height
        x, y = {
            "centre": (across // 2, down // 2),
            "bottom": (across // 2, down),
            "corner": (0, 0),
            "jitter": (rng.randint(0, across), rng.randint(0, down)),
        }[anchor]
        row, column = divmod(index, columns)
        placed.append((sprite, column * (width + spacing) + x, row * (height + spacing) + y))
        index += 1
    xs = range(0, min(columns, index) * (width + spacing), width + spacing)
    ys = range(0, math.ceil(index / columns) * (height + spacing), height + spacing)
    cells = [(x, y, x + width, y + height) for y in ys for x in xs]
    return Layout(cells[-1][2:], placed, cells=cells, frames=cells)


def with_margin(layout: Layout, margin: int) -> Layout:
    size = layout.size[0] + 2 * margin, layout.size[1] + 2 * margin
    frames = [(a + margin, b + margin, c + margin, d + margin) for a, b, c, d in layout.frames]
    return Layout(size, moved(layout.sprites, margin, margin), frames=frames)


def column_count(rng: Random, sprites: list[Image.Image]) -> int:
    width, height = (max(sprite.size[axis] for sprite in sprites) for axis in (0, 1))
    return max(2, round(math.sqrt(len(sprites) * height / width) * rng.uniform(0.9, 1.6)))


def grid(rng: Random, sprites: list[Image.Image], columns: int | None = None) -> Layout:
    are_tiles = all(sprite.size == sprites[0].size and is_opaque(sprite) for sprite in sprites)
    padding = (
        0
        if are_tiles
        else rng.choice([0, 0, 0, 1, 2, 4, 8, rng.randint(4, 20), rng.randint(8, 30)])
    )
    spacing = rng.choice([0, 0, 0, 0, 1, 2])
    columns = columns or column_count(rng, sprites)
    if len(sprites) > 2 * columns and rng.random() < 0.6:
        sprites = sprites[: len(sprites) // columns * columns]
    layout = cells_of(rng, sprites, columns, spacing, padding)
    if are_tiles and len(sprites) > 2 * columns and rng.random() < 0.25:
        cut = round(sprites[0].height * rng.uniform(0.2, 0.6))
        return Layout((layout.size[0], layout.size[1] - cut), layout.sprites, frames=layout.frames)
    layout = with_margin(layout, rng.choice([0, 0, 0, 0, spacing, spacing, spacing, 3, 8]))
    if rng.random() < 0.25:
        layout.size = 1 << (layout.size[0] - 1).bit_length(), 1 << (layout.size[1] - 1).bit_length()
    return layout


def overhanging(rng: Random, sprites: list[Image.Image]) -> Layout:
    """A grid in which a few figures hold something that reaches out of their cells."""
    layout = cells_of(
        rng, [trimmed(it) for it in sprites], column_count(rng, sprites), 0, rng.randint(10, 24)
    )
    for number, (sprite, x, y) in enumerate(layout.sprites):
        ahead = [
            left for _, left, top in layout.sprites if left > x and abs(top - y) < sprite.height
        ]
        reach = min(ahead, default=layout.size[0]) - x - rng.randint(1, 4)
        if rng.random() < 0.2 and reach > sprite.width:
            armed = Image.new("RGBA", (reach, sprite.height))
            middle = sprite.height // 2
            armed.paste(colour(rng), (sprite.width // 2, middle, reach, middle + rng.randint(1, 3)))
            armed.alpha_composite(sprite)
            layout.sprites[number] = armed, x, y
    return with_margin(layout, 0)


def strip(rng: Random, sprites: list[Image.Image]) -> Layout:
    sprites = sprites[: rng.randint(4, 10)]
    return grid(rng, sprites, columns=1 if rng.random() < 0.15 else 100)


def ruled(rng: Random, sprites: list[Image.Image]) -> Layout:
    """A grid with room for guide lines round every cell."""
    spacing, padding = rng.choice([1, 1, 2]), rng.choice([0, 2, 4, 6, 10])
    inner = cells_of(rng, sprites, column_count(rng, sprites), spacing, padding)
    layout = with_margin(inner, spacing)
    layout.cells = [
        (left + spacing, top + spacing, right + spacing, bottom + spacing)
        for left, top, right, bottom in inner.cells
    ]
    return layout


def stacked(rng: Random, blocks: list[Layout]) -> Layout:
    """Several layouts on one sheet, each beside or below those before it."""
    placed: list[Placed] = []
    width = height = 0
    for block in blocks:
        gap = rng.choice([0, 1, 2, 8, 16]) if placed else 0
        x, y = (width + gap, 0) if width + block.size[0] < 360 else (0, height + gap)
        for sprite, left, top in block.sprites:
            # A block's cut last row stays cut.
            part = sprite.crop((0, 0, sprite.width, min(sprite.height, block.size[1] - top)))
            placed.append((part, left + x, top + y))
        width, height = max(width, x + block.size[0]), max(height, y + block.size[1])
    return Layout((width, height), placed)
