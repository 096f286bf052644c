"""Sheets of sprites, drawn by code or real: grids, strips, shelves and packed atlases."""

from random import Random

from PIL import Image, ImageDraw, ImageOps

import art
import effects
import layouts
import sprites
import widgets
from drawing import CLEAR, trimmed
from interfaces import HUD, small_parts
from layouts import (
    Arrange,
    Layout,
    abutting,
    captioned,
    extruded,
    glows_meeting,
    grid,
    labelled,
    nested,
    overhanging,
    packed,
    ruled,
    scattered,
    shelves,
    sparse,
    strip,
)

GRIDS: list[Arrange] = [grid, grid, grid, strip, ruled]
LOOSE: list[Arrange] = [shelves, shelves, packed, packed, scattered]
FOR_REAL_SPRITES = [
    *GRIDS,
    *LOOSE,
    *LOOSE,
    grid,
    grid,
    packed,
    packed,
    abutting,
    extruded,
    captioned,
    labelled,
]
# How often each painter is taken, and its layouts.
DRAWN: list[tuple[int, sprites.Painter, list[Arrange]]] = [
    (28, sprites.block, [shelves, shelves, grid, shelves, packed, grid, ruled]),
    (21, sprites.disc, [shelves, shelves, grid, shelves, packed, grid, ruled]),
    (24, sprites.solid, [shelves, shelves, scattered]),
    (30, sprites.disc, [scattered, sparse, sparse]),
    (20, sprites.icon, [sparse]),
    (18, sprites.block, [glows_meeting]),
    (6, sprites.button, [glows_meeting]),
    (14, sprites.disc, [grid, strip]),
    (12, sprites.block, [abutting, grid, strip]),
    (30, sprites.icon, GRIDS + LOOSE),
    (30, sprites.icon, [abutting]),
    (12, sprites.skin, [abutting]),
    (21, sprites.walker, [grid, strip, captioned, ruled, shelves, overhanging, strip]),
    (12, sprites.hopper, [grid, strip, grid, shelves]),
    (16, sprites.button, [grid, grid, strip, packed]),
    (16, sprites.tile, [grid]),
    (8, sprites.frame, [shelves, shelves, grid, packed]),
    (15, sprites.glowing, [shelves, packed, packed, grid, packed]),
    (10, sprites.explosion, [strip, grid]),
    (8, sprites.parted, [scattered, grid]),
    (12, sprites.sword, [nested]),
    (10, sprites.bracket, [nested]),
    (16, sprites.mixed, [scattered, shelves, scattered, packed]),
    (24, sprites.effect, [scattered, shelves, packed]),
    (6, sprites.cloud, [strip, grid]),
    (20, sprites.widget, [packed, extruded, packed, shelves]),
    (16, sprites.sliver, [shelves, grid, shelves, scattered]),
    (16, sprites.skin, [shelves, packed, shelves, scattered]),
    (8, sprites.tile, [labelled]),
    (8, sprites.mixed, [labelled]),
]


def drawn(rng: Random) -> Layout:
    _, painter, arrangements = rng.choices(DRAWN, [row[0] for row in DRAWN])[0]
    arrange = rng.choice(arrangements)
    is_few = arrange is nested or (arrange in LOOSE and rng.random() < 0.4)
    count = rng.randint(4, 9) if is_few else rng.randint(10, 42)
    is_even = rng.random() < (0.9 if arrange in GRIDS else 0.15)
    return arrange(rng, sprites.family(rng, painter, count, is_even))


def drawn_blocks(rng: Random) -> Layout:
    gridded = [sprites.button, sprites.block, sprites.tile, sprites.icon, sprites.walker]
    blocks = []
    for index in range(rng.randint(2, 3)):
        is_even = index > 0 or rng.random() < 0.4
        painter = rng.choice(gridded if is_even else [sprites.block, sprites.disc, sprites.parted])
        arrange = rng.choice([grid, strip]) if is_even else shelves
        blocks.append(arrange(rng, sprites.family(rng, painter, rng.randint(4, 9), is_even)))
    return layouts.stacked(rng, blocks)


def real_family(rng: Random, count: int, is_even: bool) -> list[Image.Image]:
    kind = rng.choice(["icons", "icons", "icons", "figures", "figures", "effects"])
    images, side = art.family(rng, kind, count), rng.choice([12, 16, 16, 24, 32, 32, 48, 64, 96])
    if rng.random() < 0.5:
        images = [trimmed(image) for image in images]
    largest = max(max(image.size) for image in images)
    if is_even and kind == "icons":
        images = [effects.fitted(image, side) for image in images]
    elif largest > 80 or rng.random() < 0.4:
        images = [effects.scaled(image, max(side, 24) / largest) for image in images]
    return effects.maybe_with_halo(rng, images, 0.12)


def real(rng: Random) -> Layout:
    arrange = rng.choice([*FOR_REAL_SPRITES, overhanging, sparse])
    is_even = arrange in GRIDS or arrange is overhanging
    images = real_family(rng, rng.choice([5, 8, 14, 24, 36]), is_even or rng.random() < 0.3)
    for _ in range(0 if is_even else rng.choice([0, 0, 1, 2, 4])):
        images += real_family(rng, rng.randint(3, 12), False)
    return arrange(rng, images)


def packed_interface(rng: Random) -> Layout:
    """As a packer leaves a game's widgets, sprites and words."""
    skin, unit = widgets.Skin.random(rng), rng.choice([18, 24, 32, 44])
    makers = rng.choice([HUD, [small_parts, small_parts, *HUD[2:6]]])
    blocks = [rng.choice(makers)(rng, skin, unit) for _ in range(rng.randint(3, 8))]
    images = [image for block in blocks for image, _, _ in block.sprites[:12]]
    arrangements: list[Arrange] = [packed, packed, packed, extruded, shelves]
    return rng.choice(arrangements)(rng, images)


def tile_set(rng: Random) -> Layout:
    """Opaque tiles, among which some may be loose objects."""
    side, objects = rng.choice([16, 16, 24, 32, 32, 48, 64]), rng.choice([0, 0, 0.3, 0.6])
    sources, tiles = art.family(rng, "pictures", rng.randint(3, 20)), []
    for _ in range(rng.randint(12, 64)):
        tile = effects.photo(rng, (side, side), rng.choice(sources))
        if rng.random() < objects:
            tile = widgets.put_on(
                rng.choice([tile, Image.new("RGBA", tile.size)]), art.one(rng, "icons")
            )
        tiles.append(tile)
    layout = layouts.cells_of(
        rng, tiles, layouts.column_count(rng, tiles), rng.choice([0, 0, 0, 1, 2]), 0
    )
    return layouts.with_margin(layout, 0)


def terrain(rng: Random) -> Layout:
    """Tiles of one ground that go on into each other, with tops, slopes and gaps."""
    side = rng.choice([16, 24, 32, 32, 48, 64])
    grounds = [effects.photo(rng, (side, side)) for _ in range(rng.randint(1, 3))]
    top, tiles = effects.any_colour(rng), []
    for _ in range(rng.randint(16, 60)):
        tile, shape = rng.choice(grounds).copy(), rng.randrange(7)
        pen, depth = ImageDraw.Draw(tile), side // rng.choice([3, 4, 6])
        if shape < 2:
            pen.rectangle((0, 0, side, depth), top)
        elif shape == 2:
            pen.polygon([(0, 0), (side, 0), (0, side)], top)
            pen.polygon([(0, 0), (side - depth, 0), (0, side - depth)], CLEAR)
        elif shape == 3:
            pen.rectangle((0, side // 2, side, side), CLEAR)
        tiles.append(ImageOps.mirror(tile) if shape < 4 and rng.random() < 0.5 else tile)
    return layouts.with_margin(
        layouts.cells_of(rng, tiles, layouts.column_count(rng, tiles), 0, 0), 0
    )


def lone(rng: Random) -> Layout:
    """One image or two, as in the part of a sheet that a user has marked."""
    count, side = rng.choice([1, 1, 2]), rng.randint(12, 90)
    stroke = Image.new("RGBA", (side, rng.choice([side, rng.randint(8, 90)])))
    ImageDraw.Draw(stroke).line((0, 0, *stroke.size), effects.any_colour(rng), rng.randint(1, 4))
    choices = [
        [rng.choice([stroke, ImageOps.mirror(stroke)])],
        real_family(rng, count, False),
        sprites.family(rng, sprites.mixed, count, False),
        [rng.choice(HUD)(rng, widgets.Skin.random(rng), 32).sprites[0][0]],
    ]
    return scattered(rng, rng.choice(choices))


def one_picture(rng: Random) -> Layout:
    size = rng.randint(100, 420), rng.randint(100, 320)
    scene = sprites.picture(rng) if rng.random() < 0.6 else effects.photo(rng, size)
    return Layout(scene.size, [(scene, 0, 0)])


def seamless_grid(rng: Random) -> Layout:
    """Opaque tiles that share one backdrop, so that only their icons' rhythm shows the cells."""
    pitch, columns, rows = rng.randint(26, 64), rng.randint(4, 7), rng.randint(3, 6)
    backdrop = sprites.waves(rng, (columns * pitch, rows * pitch))
    marks = sprites.family(rng, rng.choice([sprites.disc, sprites.icon]), columns * rows, True)
    tiles = []
    for number, mark in enumerate(marks):
        x, y = number % columns * pitch, number // columns * pitch
        side = pitch - 2 * rng.randint(3, 6)
        tile = backdrop.crop((x, y, x + pitch, y + pitch))
        tiles.append((sprites.centre_on(tile, mark.resize((side, side))), x, y))
    return Layout(backdrop.size, tiles, frames=[(x, y, x + pitch, y + pitch) for _, x, y in tiles])
