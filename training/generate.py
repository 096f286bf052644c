"""Makes training sheets whose right boxes are known exactly."""

from collections.abc import Callable
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import art
import grounds
import sprite_sheets
from drawing import VISIBLE_ALPHA, Box, colour, is_opaque, visible_box
from font_sheets import font_sheet
from interfaces import interface, with_banner
from labels import Sheet
from layouts import Layout, Placed

# Each kind of sheet, after how often it is made.
KINDS: dict[str, tuple[float, Callable[[Random], Layout]]] = {
    "hud": (16, partial(interface, theme="hud")),
    "menu": (6, partial(interface, theme="menu")),
    "words": (4, partial(interface, theme="words")),
    "buttons": (6, partial(interface, theme="buttons")),
    "skin": (8, partial(interface, theme="skin")),
    "windows": (3, partial(interface, theme="windows")),
    "pictures": (11, partial(interface, theme="pictures")),
    "font": (7, font_sheet),
    "real": (16, sprite_sheets.real),
    "packed": (6, sprite_sheets.packed_interface),
    "tiles": (2, sprite_sheets.tile_set),
    "drawn": (19, sprite_sheets.drawn),
    "blocks": (2, sprite_sheets.drawn_blocks),
    "lone": (2, sprite_sheets.lone),
    "picture": (1, sprite_sheets.one_picture),
    "terrain": (1.2, sprite_sheets.terrain),
    "banner": (1.5, with_banner),
    "seamless": (1, sprite_sheets.seamless_grid),
}
MOST_PIXELS = 2_200_000


def paste(sheet: Image.Image, placed: list[Placed]) -> list[Box]:
    """Gives the box of what is visible of each image, which the sheet's edge may cut."""
    boxes = []
    for image, x, y in placed:
        part = image.crop(
            (0, 0, min(image.width, sheet.width - x), min(image.height, sheet.height - y))
        )
        sheet.alpha_composite(part, (x, y))
        if box := visible_box(part):
            boxes.append((box[0] + x, box[1] + y, box[2] + x, box[3] + y))
    return boxes


def sprinkle(rng: Random, sheet: Image.Image, boxes: list[Box]) -> list[Box]:
    """Adds specks, far enough from everything else not to be a part of it."""
    specks: list[Box] = []
    for _ in range(rng.randint(5, 40)):
        x, y = rng.randrange(sheet.width - 1), rng.randrange(sheet.height)
        others = np.array(boxes + specks)
        if not ((others[:, :2] - 8 < (x, y)) & (others[:, 2:] + 6 > (x, y))).all(1).any():
            specks.append((x, y, x + rng.choice([1, 1, 2]), y + 1))
            sheet.paste(colour(rng), specks[-1])
    return specks


def marked(placed: list[Placed], key: str) -> list[Box]:
    """The boxes that the images' `info` has under this key."""
    return [
        (a + x, b + y, c + x, d + y) for it, x, y in placed for a, b, c, d in it.info.get(key, [])
    ]


def ground_for(rng: Random, kind: str, layout: Layout, sheet: Image.Image) -> str:
    levels = sheet.getchannel("A").histogram()
    if layout.cells:
        return rng.choice(["lines", "lines", "dashes"])
    # On an opaque ground, nobody could tell where mostly faint art ends.
    if sum(levels[128:]) < 0.7 * sum(levels[1:]) or is_opaque(sheet) or layout.rims:
        return "clear"
    if rng.random() < {"pictures": 0.6, "banner": 0.7, "buttons": 0.15, "tiles": 0.2}.get(kind, 0):
        return "blank"
    return rng.choices(list(grounds.WEIGHTS), list(grounds.WEIGHTS.values()))[0]


def render(folder: Path, number: int) -> Sheet | None:
    """`None` if it came out too large or empty."""
    rng = Random(number)
    kind = rng.choices(list(KINDS), [weight for weight, _ in KINDS.values()])[0]
    layout = KINDS[kind][1](rng)
    if layout.size[0] * layout.size[1] > MOST_PIXELS or min(layout.size) < 4:
        return None
    sheet = Image.new("RGBA", layout.size)
    boxes, captions = paste(sheet, layout.sprites), paste(sheet, layout.captions)
    if not boxes:
        return None
    paste(sheet, layout.rims)
    if rng.random() < 0.1:
        sprinkle(rng, sheet, boxes + captions)
    ground = ground_for(rng, kind, layout, sheet)
    if ground not in ("clear", "tint", "haze"):
        # On an opaque ground even the faintest art shows, and no box has it.
        sheet.putalpha(
            sheet.getchannel("A").point([0] * VISIBLE_ALPHA + [*range(VISIBLE_ALPHA, 256)])
        )
    if ground != "clear":
        sheet = Image.alpha_composite(grounds.ground(rng, ground, layout, sheet), sheet)
    is_jpeg = ground == "jpeg" or (
        is_opaque(sheet) and ground in ("blank", "clear") and rng.random() < 0.25
    )
    texture = folder / f"{number}-{kind}.{'jpg' if is_jpeg else 'png'}"
    if is_jpeg:
        sheet.convert("RGB").save(texture, quality=rng.randint(70, 95))
    else:
        sheet.save(texture, compress_level=1)
    return Sheet(
        texture,
        project=None,
        images=np.array(boxes, np.float32),
        ignored=np.array(captions, np.float32).reshape(-1, 4),
        cells=np.array(layout.frames, np.float32).reshape(-1, 4),
        words=np.array(layout.words + marked(layout.sprites, "words"), np.float32).reshape(-1, 4),
        glyphs=np.array(marked(layout.sprites, "glyphs"), np.float32).reshape(-1, 4),
    )


def generate(folder: Path, numbers: range) -> list[Sheet]:
    """A sheet's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    art.download()
    art.library()
    with Pool() as pool:
        return [sheet for sheet in pool.map(partial(render, folder), numbers, 50) if sheet]
