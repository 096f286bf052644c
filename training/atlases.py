"""Real atlases with their authors' boxes, and variations of them."""

import importlib
import sys
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from labels import Floats, Sheet

CORPORA = ("atlases", "corpus/scored", "games")


def real(shared: Path) -> list[Sheet]:
    sys.path.append(str(shared / "tools"))
    score = importlib.import_module("score")
    return [
        Sheet(texture, texture.parent.name, np.array([whole for whole, _ in targets], np.float32))
        for corpus in CORPORA
        for _, texture, _, _, targets in score.atlases(shared / corpus, score.trim)
    ]


def variations(sheets: list[Sheet], folder: Path, count: int) -> list[Sheet]:
    """Each sheet, and copies that are mirrored, recoloured or cut down to some of its images."""
    folder.mkdir(parents=True, exist_ok=True)
    varied = list(sheets)
    for number, sheet in enumerate(sheets):
        whole, rng = Image.open(sheet.texture).convert("RGBA"), Random(number)
        for copy in range(count):
            image, boxes = whole, sheet.images.copy()
            if copy % 2 and len(boxes) > 12:
                image, boxes = lower_part_removed(rng, image, boxes)
            if rng.random() < 0.5:
                image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
                boxes[:, [0, 2]] = image.width - boxes[:, [2, 0]]
            *colours, alpha = image.split()
            path = folder / f"{number}-{copy}.png"
            Image.merge("RGBA", [*rng.sample(colours, 3), alpha]).save(path, compress_level=1)
            varied.append(Sheet(path, sheet.project, boxes))
    return varied


def lower_part_removed(
    rng: Random, image: Image.Image, boxes: Floats
) -> tuple[Image.Image, Floats]:
    """The cut goes through no image."""
    bottoms = [
        it for it in np.unique(boxes[:, 3]) if not ((boxes[:, 1] < it) & (boxes[:, 3] > it)).any()
    ]
    bottom = int(rng.choice([it for it in bottoms if (boxes[:, 3] <= it).sum() >= 4]))
    return image.crop((0, 0, image.width, bottom)), boxes[boxes[:, 3] <= bottom]
