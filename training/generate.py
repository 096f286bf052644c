"""Makes training sheets whose right boxes are known exactly.

python training/generate.py ../shared target/generated
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import cutouts
import grounds
import layouts
import sprites
from drawing import Box, colour, is_opaque, visible_box
from layouts import (
    Arrange,
    Layout,
    Placed,
    abutting,
    captioned,
    extruded,
    grid,
    labelled,
    nested,
    packed,
    ruled,
    scattered,
    shelves,
    strip,
)

REAL_SHEETS = 500
GRIDS: list[Arrange] = [grid, grid, grid, strip, ruled]
LOOSE: list[Arrange] = [shelves, shelves, packed, packed, scattered]
FOR_REAL_SPRITES = [*GRIDS, *LOOSE, *LOOSE, grid, packed, abutting, extruded, captioned, labelled]
# How many sheets each painter fills, and the layouts that they take in turn.
DRAWN: list[tuple[int, sprites.Painter, list[Arrange]]] = [
    (28, sprites.block, [shelves, shelves, grid, shelves, packed, grid, ruled]),
    (21, sprites.disc, [shelves, shelves, grid, shelves, packed, grid, ruled]),
    (12, sprites.solid, [shelves, shelves, scattered]),
    (30, sprites.icon, GRIDS + LOOSE),
    (30, sprites.icon, [abutting]),
    (12, sprites.skin, [abutting]),
    (21, sprites.walker, [grid, strip, captioned, ruled, shelves, captioned, strip]),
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
BLOCK_SHEETS = 30
PICTURES = 13
SEAMLESS_GRIDS = 8


@dataclass
class Generated:
    texture: Path
    # Whose art the sheet holds, so that a fold can leave it out. None if drawn by code.
    project: str | None
    # "sprites/layout/ground"
    kind: str
    boxes: list[Box]
    # Captions: a box on one of these alone is neither right nor wrong.
    ignored: list[Box] = field(default_factory=list)
    # Stray pixels, which must get no box.
    specks: list[Box] = field(default_factory=list)


# A project, a kind without its ground, and a layout.
Plan = tuple[str | None, str, Layout]


def real_plans(rng: Random, shared: Path) -> Iterator[Plan]:
    projects = sorted(cutouts.load(shared).items())
    for number in range(REAL_SHEETS):
        project, atlases = projects[number % len(projects)]
        if rng.random() < 0.1:
            blocks = [
                grid(rng, cutouts.choose(rng, atlases, rng.randint(4, 14), are_alike=True))
                for _ in range(rng.randint(2, 3))
            ]
            yield project, "real/blocks", layouts.stacked(rng, blocks)
        else:
            arrange = rng.choice(FOR_REAL_SPRITES)
            chosen = cutouts.choose(rng, atlases, rng.randint(10, 50), arrange in GRIDS)
            yield project, f"real/{arrange.__name__}", arrange(rng, chosen)


def drawn_plans(rng: Random) -> Iterator[Plan]:
    for sheets, painter, arrangements in DRAWN:
        for number in range(sheets):
            arrange = arrangements[number % len(arrangements)]
            is_few = arrange is nested or (arrange in LOOSE and rng.random() < 0.4)
            count = rng.randint(5, 9) if is_few else rng.randint(10, 42)
            is_even = rng.random() < (0.9 if arrange in GRIDS else 0.15)
            family = sprites.family(rng, painter, count, is_even)
            yield None, f"{painter.__name__}/{arrange.__name__}", arrange(rng, family)
    gridded = [sprites.button, sprites.block, sprites.tile, sprites.icon, sprites.walker]
    for _ in range(BLOCK_SHEETS):
        blocks = []
        for index in range(rng.randint(2, 3)):
            is_even = index > 0 or rng.random() < 0.4
            painter = rng.choice(gridded if is_even else [sprites.block, sprites.disc])
            arrange = rng.choice([grid, strip]) if is_even else shelves
            blocks.append(arrange(rng, sprites.family(rng, painter, rng.randint(4, 9), is_even)))
        yield None, "mixed/blocks", layouts.stacked(rng, blocks)
    for _ in range(PICTURES):
        scene = sprites.picture(rng)
        yield None, "picture/whole", Layout(scene.size, [(scene, 0, 0)])
    for _ in range(SEAMLESS_GRIDS):
        yield None, "picture/seamless", seamless_grid(rng)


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
    return Layout(backdrop.size, tiles)


def paste(art: Image.Image, placed: list[Placed]) -> list[Box]:
    """Gives the box of what is visible of each image, which the sheet's edge may cut."""
    boxes = []
    for image, x, y in placed:
        part = image.crop(
            (0, 0, min(image.width, art.width - x), min(image.height, art.height - y))
        )
        art.alpha_composite(part, (x, y))
        if box := visible_box(part):
            boxes.append((box[0] + x, box[1] + y, box[2] + x, box[3] + y))
    return boxes


def sprinkle(rng: Random, art: Image.Image, boxes: list[Box]) -> list[Box]:
    """Adds specks, far enough from everything else not to be a part of it."""
    specks: list[Box] = []
    for _ in range(rng.randint(5, 40)):
        x, y = rng.randrange(art.width - 1), rng.randrange(art.height)
        others = np.array(boxes + specks)
        if not ((others[:, :2] - 8 < (x, y)) & (others[:, 2:] + 6 > (x, y))).all(1).any():
            specks.append((x, y, x + rng.choice([1, 1, 2]), y + 1))
            art.paste(colour(rng), specks[-1])
    return specks


def render(rng: Random, plan: Plan, stem: Path) -> Generated:
    project, kind, layout = plan
    art = Image.new("RGBA", layout.size)
    boxes, ignored = paste(art, layout.sprites), paste(art, layout.captions)
    paste(art, layout.rims)
    specks = sprinkle(rng, art, boxes + ignored) if rng.random() < 0.12 else []
    alpha = np.asarray(art)[..., 3]
    # On an opaque ground, nobody could tell where mostly faint art ends.
    is_faint = (alpha >= 128).sum() < 0.7 * (alpha > 0).sum()
    if layout.cells:
        ground = rng.choice(["lines", "lines", "dashes"])
    elif is_faint or is_opaque(art) or layout.rims:
        ground = "clear"
    else:
        ground = rng.choices(list(grounds.WEIGHTS), list(grounds.WEIGHTS.values()))[0]
    sheet = Image.alpha_composite(grounds.ground(rng, ground, layout, art), art)
    texture = stem.with_suffix(".jpg" if ground == "jpeg" else ".png")
    if ground == "jpeg":
        sheet.convert("RGB").save(texture, quality=rng.randint(70, 95))
    else:
        sheet.save(texture, compress_level=1)
    return Generated(texture, project, f"{kind}/{ground}", boxes, ignored, specks)


def generate(shared: Path, out: Path, seed: int) -> list[Generated]:
    """Writes the sheets into `out`, with an index.json that lists what is returned."""
    out.mkdir(parents=True, exist_ok=True)
    rng = Random(seed)
    plans = [*drawn_plans(rng), *real_plans(rng, shared)]
    sheets = [render(rng, plan, out / f"{number:03}") for number, plan in enumerate(plans)]
    index = json.dumps([asdict(sheet) for sheet in sheets], default=str)
    (out / "index.json").write_text(index, encoding="utf-8")
    return sheets


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes training sheets.")
    parser.add_argument("shared", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    sheets = generate(args.shared, args.out, args.seed)
    print(f"{len(sheets)} sheets, {sum(len(sheet.boxes) for sheet in sheets)} boxes")


if __name__ == "__main__":
    main()
