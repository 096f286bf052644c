"""Sheets as the makers of a game's interface lay them out: blocks of related images, by hand."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

import art
import effects
import typesetting
import widgets
from drawing import trimmed
from layouts import Layout, Placed, enclose, moved
from typesetting import TextStyle
from widgets import Skin

Block = Callable[[Random, Skin, int], Layout]


def table(
    rng: Random, rows: list[list[Image.Image]], gaps: tuple[int, int], slip: int = 0
) -> Layout:
    """In columns, or each row by itself. `slip` is how far a hand may be off."""
    widths = [
        max(row[at].width for row in rows if at < len(row)) for at in range(max(map(len, rows)))
    ]
    has_columns, across, down = rng.random() < 0.7, rng.choice([0, 0, 0.5]), rng.choice([0, 0.5, 1])
    placed, y = [], 0
    for row in rows:
        x, height = 0, max(image.height for image in row)
        for image, column in zip(row, widths):
            width = column if has_columns else image.width
            left, top = (
                x + int((width - image.width) * across),
                y + int((height - image.height) * down),
            )
            placed.append((image, left + rng.randint(0, slip), top + rng.randint(0, slip)))
            x += width + gaps[0] + slip
        y += height + gaps[1] + slip
    return tight(placed)


def tight(placed: list[Placed]) -> Layout:
    size = max(x + it.width for it, x, _ in placed), max(y + it.height for it, _, y in placed)
    return Layout(size, placed)


def in_states(rng: Random, images: list[Image.Image], chance: float) -> list[list[Image.Image]]:
    """Rows of a table, in which the states go across or down."""
    if rng.random() >= chance:
        square = math.sqrt(len(images) * images[0].height / images[0].width)
        columns = rng.choice(
            [
                1 if len(images) < 9 else 4,
                min(len(images), 10),
                max(1, round(square * rng.uniform(0.8, 1.8))),
            ]
        )
        return [images[at : at + columns] for at in range(0, len(images), columns)]
    tints = effects.state_tints(rng, rng.choice([2, 2, 3, 3, 4]))
    rows = [[effects.tinted(image, tint) for tint in tints] for image in images[:8]]
    return rows if rng.random() < 0.6 else [list(column) for column in zip(*rows)]


def related(rng: Random, images: list[Image.Image], states: float, halo: float = 0.28) -> Layout:
    images = effects.maybe_with_halo(rng, images, halo)
    if rng.random() < 0.7:
        images = [trimmed(image, rng.choice([1, 16])) for image in images]
    gap = rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 5, 8, 16])
    gaps = gap, rng.choice([gap, gap, gap, 0, 1, rng.randint(0, 12)])
    return table(rng, in_states(rng, images, states), gaps, rng.choice([0, 0, 0, 0, 1, 3]))


def of_widgets(draw: Callable[[Random, Skin, int, int], list[Image.Image]], states: float) -> Block:
    return lambda rng, skin, unit: related(
        rng, draw(rng, skin, rng.choice([1, 2, 3, 4, 6, 9, 14]), unit), states
    )


def words(rng: Random, skin: Skin, unit: int) -> Layout:
    style = TextStyle.random(rng, round(unit * rng.uniform(0.5, 1.6)))
    texts = [typesetting.phrase(rng) for _ in range(rng.choice([1, 2, 3, 4, 5, 6, 8]))]
    states = [style]
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        halo = rng.choice([style.halo, style.halo, effects.Halo.random(rng, style.size)])
        states.append(replace(style, stops=[effects.any_colour(rng)], halo=halo))
    rows = [[state.line(text) for state in states] for text in texts]
    flat, columns = [image for row in rows for image in row], rng.choice([1, 1, 2, 3])
    if len(states) == 1 or rng.random() < 0.3:
        rows = [flat[at : at + columns] for at in range(0, len(flat), columns)]
    across = round(style.size * rng.choice([0.6, 0.8, 1, 1.5, 2.5]) + 2 * style.tracking)
    down = round(style.size * rng.choice([0.05, 0.15, 0.3, 0.5, 0.8, 1.4])) + 1
    block = table(rng, rows, (across, down), rng.choice([0, 0, 2, style.size // 3]))
    # Nobody sets other art as close to a word as its own letters are.
    room = style.size // 3
    return Layout(
        (block.size[0] + 2 * room, block.size[1] + room // 2), moved(block.sprites, room, 0)
    )


def titles(rng: Random, skin: Skin, unit: int) -> Layout:
    style = TextStyle.random(rng, max(11, unit // 2))
    image = (
        typesetting.logo(rng, round(unit * rng.uniform(0.9, 2)))
        if rng.random() < 0.7
        else typesetting.paragraph(rng, style)
    )
    room = unit // 3
    return Layout((image.width + 2 * room, image.height + 2 * room), [(image, room, room)])


def digits(rng: Random, skin: Skin, unit: int) -> Layout:
    style = TextStyle.random(rng, round(unit * rng.uniform(0.6, 2)))
    glyphs = typesetting.alphabet(
        rng, style, rng.choice(["0123456789", "1234567890", "123", "321", "0123456789:"])
    )
    columns, gap = (
        rng.choice([11, 11, 5, 4]),
        max(1, round(style.size * rng.choice([0.05, 0.15, 0.3, 0.6]))),
    )
    return table(
        rng, [glyphs[at : at + columns] for at in range(0, len(glyphs), columns)], (gap, gap)
    )


def icons(rng: Random, skin: Skin, unit: int) -> Layout:
    kind = rng.choice(["icons"] * 5 + ["figures", "effects", "portraits"])
    side, is_even = round(unit * rng.uniform(0.6, 2.2)), rng.random() < 0.6
    images = art.family(rng, kind, rng.choice([1, 2, 3, 5, 8, 14]))
    images = [
        effects.fitted(it, round(side * (1 if is_even else rng.uniform(0.5, 1.4)))) for it in images
    ]
    return related(rng, images, 0.2)


def real_widgets(rng: Random, skin: Skin, unit: int) -> Layout:
    return related(rng, art.family(rng, "widgets", rng.randint(1, 9)), 0.1, 0)


def symbols(rng: Random, skin: Skin, unit: int) -> Layout:
    side, paint = max(7, round(unit * rng.uniform(0.4, 1.3))), effects.any_colour(rng)
    images = [widgets.symbol(rng, side, paint) for _ in range(rng.randint(2, 9))]
    gap = rng.choice([1, 2, rng.randint(side // 4 + 1, side), rng.randint(side // 4 + 1, side)])
    return table(rng, in_states(rng, effects.maybe_with_halo(rng, images, 0.4), 0.3), (gap, gap))


def windows(rng: Random, skin: Skin, unit: int) -> Layout:
    return related(
        rng, [widgets.window(rng, skin, unit) for _ in range(rng.choice([1, 1, 1, 2]))], 0.05
    )


def frames(rng: Random, skin: Skin, unit: int) -> Layout:
    """The parts of one frame, or of several states of it."""
    gap, rows = rng.choice([1, 1, 2, 2, 3, 4]), widgets.frame_parts(rng, skin, unit)
    frame, apart = table(rng, rows, (gap, gap)), gap + rng.choice([0, 0, 0, 1, 3])
    columns, placed = rng.randint(1, 5), []
    for number, tint in enumerate(effects.state_tints(rng, rng.choice([1, 1, 2, 3, 4, 6, 9]))):
        tint = rng.choice([tint, (1, 1, 1, 1)])
        parts = [(effects.tinted(part, tint), x, y) for part, x, y in frame.sprites]
        right, down = (side + apart for side in frame.size)
        placed += moved(parts, number % columns * right, number // columns * down)
    return tight(placed)


def mosaic(rng: Random, skin: Skin, unit: int) -> Layout:
    """Rows of large pictures, each with a column of small ones that fills it up."""
    large = widgets.cards(rng, skin, rng.randint(2, 8), unit)
    (width, height), columns, count = large[0].size, rng.randint(1, 4), rng.randint(2, 4)
    size = round(height / count * rng.uniform(0.7, 1.3)) + 1, height // count
    small = [it.resize(size) for it in widgets.cards(rng, skin, 12, unit)]
    gap, placed = rng.choice([0, 0, height // 3]), []
    for row, start in enumerate(range(0, len(large), columns)):
        own, y = large[start : start + columns], row * (height + gap)
        placed += [(it, at * width, y) for at, it in enumerate(own)]
        placed += [(rng.choice(small), len(own) * width, y + at * size[1]) for at in range(count)]
    return tight(placed)


def pictures(rng: Random, skin: Skin, unit: int) -> Layout:
    images = widgets.cards(rng, skin, rng.choice([1, 2, 3, 4, 6, 9, 15]), unit)
    gap = rng.choice([0, 0, 0, 0, 0, 1, 2, 4])
    return table(rng, in_states(rng, images, 0.1), (gap, gap))


def toolbar(rng: Random, skin: Skin, unit: int) -> Layout:
    """Buttons that share one strip, so that only their marks show where each ends."""
    count, paint = rng.randint(5, 10), effects.any_colour(rng)
    strip = replace(skin, radius=0, opacity=255).plate((count * unit, unit))
    cells = [strip.crop((at * unit, 0, (at + 1) * unit, unit)) for at in range(count)]
    buttons = [widgets.put_on(cell, widgets.symbol(rng, unit * 3 // 5, paint)) for cell in cells]
    return table(rng, [buttons], (0, 0))


text_buttons, icon_buttons = (
    of_widgets(widgets.text_buttons, 0.55),
    of_widgets(widgets.icon_buttons, 0.4),
)
bars, panels = of_widgets(widgets.bars, 0.1), of_widgets(widgets.panels, 0.15)
small_parts = of_widgets(widgets.small_parts, 0.4)

HUD = [
    icons,
    icons,
    icon_buttons,
    text_buttons,
    bars,
    panels,
    windows,
    words,
    titles,
    real_widgets,
    symbols,
    pictures,
    digits,
]
# For each kind of sheet, its blocks and the fewest and most of them.
THEMES: dict[str, tuple[list[Block], int, int]] = {
    "hud": (HUD, 2, 7),
    "menu": ([words, words, words, titles, text_buttons, icons], 1, 4),
    "words": ([words, words, words, titles], 1, 3),
    "buttons": ([text_buttons, text_buttons, icon_buttons, bars] * 3 + [toolbar], 1, 3),
    "skin": (
        [
            small_parts,
            small_parts,
            frames,
            frames,
            frames,
            panels,
            text_buttons,
            real_widgets,
            symbols,
        ],
        5,
        14,
    ),
    "windows": ([windows, windows, panels, icons, icon_buttons, text_buttons], 2, 4),
    "pictures": ([pictures] * 6 + [mosaic, mosaic, icons, text_buttons], 1, 3),
}


def interface(rng: Random, theme: str) -> Layout:
    makers, fewest, most = THEMES[theme]
    skin, unit = (
        Skin.random(rng),
        rng.choice(
            [18, 22, 26, 32, 32, 40, 48, 64]
            + ([80, 120] if most < 5 else [12, 14] * (theme == "skin"))
        ),
    )
    blocks: list[Layout] = []
    area = 0
    while len(blocks) < rng.randint(fewest, most) and area < 350_000:
        blocks.append(
            rng.choice(makers)(rng, skin if rng.random() < 0.7 else Skin.random(rng), unit)
        )
        area += blocks[-1].size[0] * blocks[-1].size[1]
    gaps = rng.choice(
        [[0], [0, 0, 1, 3], [1], [1, 2], [2, 3, 5], [4, 8, 20], [12, 30]]
        + [[0]] * 6 * (theme == "pictures")
    )
    if rng.random() < 0.4:
        blocks.sort(key=lambda block: -block.size[1])
    width = max(
        max(it.size[0] for it in blocks) + max(gaps), round(math.sqrt(area) * rng.uniform(1, 1.7))
    )
    skyline, placed = np.zeros(width, int), []
    for block in blocks:
        gap = rng.choice(gaps)
        tops = np.lib.stride_tricks.sliding_window_view(skyline, block.size[0] + gap).max(1)
        x, y = int(tops.argmin()), int(tops.min())
        skyline[x : x + block.size[0] + gap] = y + block.size[1] + gap
        placed += moved(block.sprites, x, y)
    layout = (
        enclose(rng, placed)
        if rng.random() < (0.15 if theme == "pictures" else 0.5)
        else tight(placed)
    )
    return padded(rng, layout)


def with_banner(rng: Random) -> Layout:
    """One large picture that reaches the sheet's edges, and smaller images beside it."""
    rest = (
        interface(rng, rng.choice(["hud", "buttons", "menu"]))
        if rng.random() < 0.4
        else enclose(rng, icons(rng, Skin.random(rng), 24).sprites)
    )
    size = max(rest.size[0], rng.randint(120, 400)), rng.randint(40, 260)
    paints = [effects.any_colour(rng) for _ in range(2)]
    banner = rng.choice([effects.photo(rng, size), effects.gradient(size, paints)])
    banner = (
        widgets.put_on(banner, typesetting.logo(rng, max(12, size[1] // 4)))
        if rng.random() < 0.7
        else banner
    )
    gap = rng.choice([0, 2, 8, 16])
    placed = [(banner, 0, 0), *moved(rest.sprites, 0, size[1] + gap)]
    return padded(rng, Layout((size[0], size[1] + 2 * gap + rest.size[1]), placed))


def padded(rng: Random, layout: Layout) -> Layout:
    """Often to powers of two, which leaves a blank rest."""
    width, height = layout.size
    powers = 1 << (width - 1).bit_length(), 1 << (height - 1).bit_length()
    strip = rng.randint(4, 40)
    sizes = [
        (width, height),
        (width, height),
        powers,
        powers,
        (width + strip, height),
        (width + strip, height + rng.choice([0, strip])),
    ]
    return replace(layout, size=rng.choice(sizes))
