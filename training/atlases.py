"""The sheets that the detector learns from, and how right a box on one of them is."""

import importlib
import operator
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest import Floats
from generate import Generated

Box = tuple[int, int, int, int]

# A box that the scorer takes, but that is not exact, counts as this much of a right one.
NEARLY_RIGHT = 0.7


@dataclass
class Atlas:
    name: str
    texture: Path
    project: str | None
    # Each whole image with its parts, as the scorer has them.
    targets: list[tuple[Box, list[Box]]]
    # None for a generated sheet, on which all the art is known.
    visible: NDArray[np.bool_] | None
    captions: list[Box]


def scorer(shared: Path) -> Any:
    sys.path.append(str(shared / "tools"))
    return importlib.import_module("score")


def real(shared: Path, corpus: str) -> list[Atlas]:
    score = scorer(shared)
    return [
        Atlas(f"{corpus}/{name}", texture, texture.parent.name, targets, visible, [])
        for name, texture, _, visible, targets in score.atlases(shared / corpus, score.trim)
    ]


def generated(sheet: Generated) -> Atlas:
    targets = [(box, [box]) for box in sheet.boxes]
    return Atlas(sheet.kind, sheet.texture, sheet.project, targets, None, sheet.ignored)


def shared_areas(a: Floats, b: Floats) -> Floats:
    sides = np.minimum(a[:, None, 2:], b[None, :, 2:]) - np.maximum(a[:, None, :2], b[None, :, :2])
    return sides.clip(0).prod(2)


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2:] - boxes[:, :2]).prod(1)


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
    if atlas.visible is None:
        captions = np.array(atlas.captions, np.float32).reshape(-1, 4)
        is_unused &= shared_areas(boxes, captions).sum(1) > 0
    result[is_unused] = np.nan
    return result


def judged(score: Any, atlas: Atlas, rows: Floats) -> dict[str, float]:
    """The scorer's figures for chosen boxes, which are rows of four edges and a doubt."""
    trimmed = [(score.trim(tuple(map(int, row[:4])), atlas.visible), row[4]) for row in rows]
    boxes = [box for box, _ in trimmed if box]
    doubted = {box for box, is_unsure in trimmed if box and is_unsure}
    verdict = score.judge(atlas.targets, boxes, score.matches)
    wrong = set(verdict[2])
    rest = set(boxes) - wrong
    return {
        "F1": score.f1(*verdict),
        "exact": score.f1(*score.judge(atlas.targets, boxes, operator.eq)),
        "wrong marked": len(wrong & doubted) / len(wrong) if wrong else np.nan,
        "rest marked": len(rest & doubted) / len(rest) if rest else np.nan,
    }


def proposed_share(atlas: Atlas, boxes: Floats) -> float:
    """The share of the images that some candidate matches."""
    wholes = np.array([whole for whole, _ in atlas.targets], np.float32)
    shared = shared_areas(boxes, wholes)
    likeness = shared / (areas(boxes)[:, None] + areas(wholes) - shared)
    is_close = np.abs(boxes[:, None] - wholes[None]).max(2) <= 2
    return float(((likeness >= 0.8) | (is_close & (shared > 0))).any(0).mean())
