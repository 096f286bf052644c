"""The sheets that the detector learns from, and how right a box on one of them is."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from forest import Floats
from generate import Generated

Box = tuple[int, int, int, int]

# A box that the scorer takes, but that is not exact, counts as this much of a right one.
NEARLY_RIGHT = 0.7


@dataclass
class Atlas:
    texture: Path
    project: str | None
    # Each whole image with its parts, as the scorer has them.
    targets: list[tuple[Box, list[Box]]]
    # On a generated sheet all the art is known. A real one may have art that nobody used.
    is_real: bool
    captions: list[Box]


def real(shared: Path, corpus: str) -> list[Atlas]:
    sys.path.append(str(shared / "tools"))
    score = importlib.import_module("score")
    return [
        Atlas(texture, texture.parent.name, targets, True, [])
        for _, texture, _, _, targets in score.atlases(shared / corpus, score.trim)
    ]


def generated(sheet: Generated) -> Atlas:
    targets = [(box, [box]) for box in sheet.boxes]
    return Atlas(sheet.texture, sheet.project, targets, False, sheet.ignored)


def shared_areas(a: Floats, b: Floats) -> Floats:
    sides = np.minimum(a[:, None, 2:], b[None, :, 2:]) - np.maximum(a[:, None, :2], b[None, :, :2])
    return np.asarray(sides.clip(0).prod(2))


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def labels(atlas: Atlas, boxes: Floats) -> Floats:
    """From 0 for a wrong box to 1 for an exact one. NaN for one on art that nobody used."""
    wholes = np.array([whole for whole, _ in atlas.targets], np.float32)
    shared = shared_areas(boxes, wholes)
    likeness = shared / (areas(boxes)[:, None] + areas(wholes) - shared)
    nearest = likeness.argmax(1)
    best, miss = likeness.max(1), np.abs(boxes - wholes[nearest]).max(1)
    # A box 2 px off a tiny image has little to do with it, though the scorer takes it.
    is_near = (best >= 0.8) | ((miss <= 2) & (best >= 0.5))
    result = np.where(miss == 0, 1, is_near * NEARLY_RIGHT * best).astype(np.float32)
    is_unused = best == 0
    if not atlas.is_real:
        captions = np.array(atlas.captions, np.float32).reshape(-1, 4)
        is_unused &= shared_areas(boxes, captions).sum(1) > 0
    result[is_unused] = np.nan
    return result


def proposed_share(atlas: Atlas, boxes: Floats) -> float:
    """The share of the images that some candidate matches."""
    wholes = np.array([whole for whole, _ in atlas.targets], np.float32)
    shared = shared_areas(boxes, wholes)
    likeness = shared / (areas(boxes)[:, None] + areas(wholes) - shared)
    is_close = np.abs(boxes[:, None] - wholes[None]).max(2) <= 2
    return float(((likeness >= 0.8) | (is_close & (shared > 0))).any(0).mean())
