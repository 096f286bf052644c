"""Sprites cut out of real atlases along their authors' boxes."""

import importlib
import sys
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from drawing import VISIBLE_ALPHA

SHORTEST_SIDE = 4
LONGEST_SIDE = 130
FEWEST_SPRITES = 4
# Its sheets are mock-ups of whole windows, whose boxes are not sprites.
MOCK_UPS = "ssddn+vlc-arib"

# The sprites of one atlas in reading order, which keeps related ones together.
Atlas = list[Image.Image]


def load(shared: Path) -> dict[str, list[Atlas]]:
    """The atlases of each project, by the name of its folder."""
    sys.path.insert(0, str(shared / "tools"))
    score = importlib.import_module("score")
    projects: dict[str, list[Atlas]] = {}
    for corpus, depth in ((shared / "atlases", 1), (shared / "corpus" / "scored", 0)):
        for name, _, picture, visible, targets in score.atlases(corpus, score.trim):
            project, pixels = Path(name).parts[depth], np.asarray(picture)
            boxes = np.array(sorted((whole for whole, _ in targets), key=lambda b: (b[1], b[0])))
            sprites = []
            for left, top, right, bottom in boxes:
                starts_before = (boxes[:, :2] < (right, bottom)).all(1)
                is_alone = (starts_before & (boxes[:, 2:] > (left, top)).all(1)).sum() == 1
                area = np.s_[top:bottom, left:right]
                sides = visible[area].shape
                fits = min(sides) >= SHORTEST_SIDE and max(sides) <= LONGEST_SIDE
                # Otherwise some of the sheet's opaque ground would come with the sprite.
                is_clean = (visible[area] == (pixels[area][..., 3] >= VISIBLE_ALPHA)).all()
                if is_alone and fits and is_clean:
                    sprites.append(Image.fromarray(pixels[area].copy()))
            if project != MOCK_UPS and len(sprites) >= FEWEST_SPRITES:
                projects.setdefault(project, []).append(sprites)
    return projects


def choose(rng: Random, atlases: list[Atlas], count: int, are_alike: bool) -> list[Image.Image]:
    """Up to `count` sprites of one atlas, fewer if they are large."""
    sprites = rng.choices(atlases, [min(len(atlas), 40) for atlas in atlases])[0]
    if are_alike:
        models = rng.sample(sprites, FEWEST_SPRITES)
        sprites = max(([s for s in sprites if is_alike(s, model)] for model in models), key=len)
    if len(sprites) < FEWEST_SPRITES:
        sprites = sprites * FEWEST_SPRITES
    count = min(count, len(sprites))
    if rng.random() < 0.65:
        start = rng.randint(0, len(sprites) - count)
        chosen = sprites[start : start + count]
    else:
        chosen = rng.sample(sprites, count)
    areas = np.cumsum([sprite.width * sprite.height for sprite in chosen])
    return chosen[: max(6, int((areas < 70_000).sum()))]


def is_alike(sprite: Image.Image, model: Image.Image) -> bool:
    return all(0.7 <= side / other <= 1.3 for side, other in zip(sprite.size, model.size))
