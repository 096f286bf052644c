"""What artists do to an image: scaling, outlines, shadows, glows, and a button's states."""

from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageFilter, ImageOps

import art
from drawing import Colour, Size, colour, shade

BLACK: Colour = (0, 0, 0, 255)
WHITE: Colour = (255, 255, 255, 255)


def any_colour(rng: Random) -> Colour:
    grey = rng.randint(0, 255)
    return rng.choice([colour(rng), colour(rng), shade(colour(rng), 0.35), (grey, grey, grey, 255)])


def scaled(image: Image.Image, factor: float) -> Image.Image:
    size = max(2, round(image.width * factor)), max(2, round(image.height * factor))
    return image.resize(size, Image.Resampling.BICUBIC)


def fitted(image: Image.Image, side: int) -> Image.Image:
    return scaled(image, side / max(image.size))


def photo(rng: Random, size: Size, source: Image.Image | None = None) -> Image.Image:
    centre = rng.random(), rng.random()
    source = source or art.one(rng, "pictures")
    return ImageOps.fit(source, size, Image.Resampling.BILINEAR, rng.choice([0, 0, 0.2]), centre)


def gradient(size: Size, stops: list[Colour], is_across: bool = False) -> Image.Image:
    line = Image.fromarray(
        np.array(stops, np.uint8)[None] if is_across else np.array(stops, np.uint8)[:, None]
    )
    return line.resize(size, Image.Resampling.BILINEAR)


def tinted(image: Image.Image, factors: tuple[float, ...]) -> Image.Image:
    """`factors` are for red, green, blue and alpha."""
    table = [min(255, round(level * factor)) for factor in factors for level in range(256)]
    return image.point(table)


def state_tints(rng: Random, count: int) -> list[tuple[float, ...]]:
    """The first changes nothing."""
    tints: list[tuple[float, ...]] = [(1, 1, 1, 1)]
    while len(tints) < count:
        light = rng.choice([0.6, 0.8, 0.9, 1.15, 1.4])
        hue = tuple(rng.uniform(0.4, 1.4) for _ in range(3))
        tints.append((*rng.choice([(light,) * 3, hue]), rng.choice([1, 1, 1, 1, 0.6])))
    return tints


@dataclass(frozen=True)
class Halo:
    """An outline, a shadow or a glow under an image."""

    paint: Colour
    spread: int
    blur: float
    offset: int
    strength: float

    @staticmethod
    def random(rng: Random, side: int) -> "Halo":
        unit = max(1, round(side / rng.choice([16, 24, 40])))
        dark = rng.choice([BLACK, BLACK, any_colour(rng)])
        return rng.choice(
            [
                Halo(dark, min(unit, 4), 0, 0, 1),
                Halo(dark, 0, rng.choice([0, unit * 0.7, unit]), unit, rng.uniform(0.4, 1)),
                Halo(any_colour(rng), 0, unit * rng.uniform(0.8, 2), 0, rng.uniform(0.7, 2.5)),
            ]
        )

    def margin(self) -> int:
        return self.spread + self.offset + round(2.5 * self.blur)

    def under(self, image: Image.Image) -> Image.Image:
        top = ImageOps.expand(image, self.margin(), 0)
        alpha = Image.new("L", top.size)
        alpha.paste(top.getchannel("A"), (self.offset, self.offset))
        if self.spread:
            alpha = alpha.filter(ImageFilter.BoxBlur(self.spread)).point([0, 60, 150] + [255] * 253)
        if self.blur:
            alpha = alpha.filter(ImageFilter.GaussianBlur(self.blur))
        below = Image.new("RGBA", top.size, self.paint)
        below.putalpha(alpha.point([min(255, round(it * self.strength)) for it in range(256)]))
        return Image.alpha_composite(below, top)


def maybe_with_halo(rng: Random, images: list[Image.Image], chance: float) -> list[Image.Image]:
    if rng.random() >= chance:
        return images
    halo = Halo.random(rng, min(90, max(min(image.size) for image in images)))
    # In cells that are too small for them, neighbours' glows run into each other.
    cut = rng.choice([0, rng.randint(0, halo.margin() * 2 // 3)]) if halo.blur else 0
    return [ImageOps.crop(halo.under(image), cut) for image in images]
