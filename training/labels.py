"""A sheet with known boxes, and how right a box on it is."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# The networks' outputs, as `Chances` in src/detect/smart/candidate.rs has them.
CHANCES = ("image", "exact", "wanted", "word", "glyph")
# `REACH` in src/detect/smart/edges.rs.
EDGE_REACH = 5


def no_boxes() -> Floats:
    return np.zeros((0, 4), np.float32)


@dataclass
class Sheet:
    """A box is a row of its left, top, right and bottom edge."""

    texture: Path
    # `None` for a generated sheet, where all the art is known. A real one may have unused art.
    project: str | None
    images: Floats
    # Captions: a box on one of these alone is neither right nor wrong.
    ignored: Floats = field(default_factory=no_boxes)
    cells: Floats = field(default_factory=no_boxes)
    words: Floats = field(default_factory=no_boxes)
    glyphs: Floats = field(default_factory=no_boxes)


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def shared_areas(a: Floats, b: Floats) -> Floats:
    width = np.minimum(a[:, None, 2], b[:, 2]) - np.maximum(a[:, None, 0], b[:, 0])
    height = np.minimum(a[:, None, 3], b[:, 3]) - np.maximum(a[:, None, 1], b[:, 1])
    return np.asarray(width.clip(0) * height.clip(0))


def nearest(boxes: Floats, known: Floats) -> tuple[Floats, Floats]:
    """For each box, the known one that is most like it, and their intersection over union."""
    if not len(known):
        return np.zeros_like(boxes), np.zeros(len(boxes), np.float32)
    shared = shared_areas(boxes, known)
    likeness = shared / (areas(boxes)[:, None] + areas(known) - shared)
    return known[likeness.argmax(1)], likeness.max(1)


def chances(sheet: Sheet, boxes: Floats) -> Floats:
    """A column for each of CHANCES, with NaN where the answer is not known."""
    image, likeness = nearest(boxes, sheet.images)
    miss = np.abs(boxes - image).max(1)
    # A box 2 px off a tiny image has little to do with it, though the scorer takes it.
    is_near = (likeness >= 0.8) | ((miss <= 2) & (likeness >= 0.55))
    # Of the boxes that the scorer takes, the nearer should win.
    rightness = np.where(miss <= 1, 1, 0.2 + 0.75 * likeness) * is_near
    covered = shared_areas(boxes, sheet.images).sum(1) / areas(boxes)
    text = [
        nearest(boxes, known)[1] >= least
        for known, least in ((sheet.words, 0.95), (sheet.glyphs, 0.7))
    ]
    result = np.stack([rightness, miss == 0, covered > 0.4, *text], 1).astype(np.float32)
    if sheet.project:
        result[:, 2:], result[likeness == 0] = np.nan, np.nan
    else:
        result[(likeness == 0) & (shared_areas(boxes, sheet.ignored).sum(1) > 0)] = np.nan
    return result


def edge_moves(sheet: Sheet, boxes: Floats, sides: Floats) -> Floats:
    """How far outwards each side should move, plus EDGE_REACH. NaN if the box is no image."""
    image, likeness = nearest(boxes, sheet.images)
    side = sides.astype(int)
    outwards = (image - boxes)[np.arange(len(boxes)), side] * np.where(side < 2, -1, 1)
    is_known = (likeness >= 0.6) & (np.abs(outwards) <= EDGE_REACH)
    return np.where(is_known, outwards + EDGE_REACH, np.nan).astype(np.float32)


def has_cells(sheet: Sheet, cells: Floats) -> bool:
    """Whether nearly all the sheet's images lie in true cells that are among `cells`."""
    if not len(sheet.cells) or not len(cells):
        return False
    used = sheet.cells[shared_areas(sheet.images, sheet.cells).argmax(1)]
    return bool((np.abs(used - nearest(used, cells)[0]).max(1) <= 1).mean() >= 0.75)
