"""What may lie under the sprites."""

from random import Random

import numpy as np
from PIL import Image

from drawing import CLEAR, VISIBLE_ALPHA, Colour, colour
from layouts import Layout

KEYS: list[Colour] = [(255, 0, 255, 255), (0, 255, 0, 255), (255, 255, 255, 255), (0, 0, 0, 255)]
WEIGHTS = {
    "clear": 76,
    "tint": 1,
    "haze": 1,
    "key": 12,
    "jpeg": 6,
    "checkerboard": 2,
    "gradient": 2,
}


def flat_colour(rng: Random, art: Image.Image) -> Colour:
    """Of a few colours, the one that hides least of the art, as an author would choose."""
    pixels = np.asarray(art)
    used = pixels[pixels[..., 3] >= VISIBLE_ALPHA][::5, :3].astype(int)
    choices = [rng.choice([*KEYS, colour(rng), colour(rng)]) for _ in range(4)]
    return min(choices, key=lambda paint: int((np.abs(used - paint[:3]).max(1) < 32).sum()))


def ground(rng: Random, kind: str, layout: Layout, art: Image.Image) -> Image.Image:
    """A ground of a kind in WEIGHTS, "blank" beside pictures, or "lines" or "dashes" for a ruled layout."""
    if kind == "clear":
        return Image.new("RGBA", art.size)
    if kind == "tint":
        return Image.new("RGBA", art.size, (9, 9, 9, rng.randint(1, 11)))
    if kind == "haze":
        most = rng.randint(18, 36)
        clouds = Image.fromarray(np.random.default_rng(most).integers(0, most, (5, 7), np.uint8))
        haze = Image.new("RGBA", art.size, colour(rng))
        haze.putalpha(clouds.resize(art.size, Image.Resampling.BILINEAR))
        return haze
    if kind == "blank":
        return Image.new("RGBA", art.size, rng.choice([*KEYS[2:], *KEYS[2:], KEYS[0], colour(rng)]))
    flat = flat_colour(rng, art)
    if kind in ("key", "jpeg"):
        return Image.new("RGBA", art.size, flat)
    pixels = np.full((art.height, art.width, 4), flat, float)
    ys, xs = np.mgrid[: art.height, : art.width]
    if kind == "checkerboard":
        side, light = rng.choice([4, 8, 8, 10, 16]), rng.choice([255, 255, 153])
        pixels[..., :3] = (light - (xs // side + ys // side) % 2 * rng.randint(25, 55))[..., None]
    elif kind == "gradient":
        slant = rng.choice([0, 1, rng.random()])
        along = slant * xs / art.width + (1 - slant) * ys / art.height
        far = [part + rng.randint(20, 70) * (1 if part < 128 else -1) for part in flat[:3]]
        pixels[..., :3] += along[..., None] * (np.array(far) - flat[:3])
    elif kind in ("lines", "dashes"):
        is_line = np.ones(xs.shape, bool)
        for left, top, right, bottom in layout.cells:
            is_line[top:bottom, left:right] = False
        if kind == "dashes":
            is_line &= (xs + ys) // rng.randint(2, 5) % 2 == 0
        pixels[:] = rng.choice([CLEAR, flat])
        pixels[is_line] = rng.choice([paint for paint in [*KEYS, colour(rng)] if paint != flat])
    return Image.fromarray(pixels.round().astype(np.uint8))
