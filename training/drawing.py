"""What the generator's modules share: boxes, colours, text and an anti-aliased pen."""

import colorsys
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Box = tuple[int, int, int, int]
Colour = tuple[int, int, int, int]
Point = tuple[float, float]
Size = tuple[int, int]

VISIBLE_ALPHA = 16
CLEAR: Colour = (0, 0, 0, 0)


def visible_box(sprite: Image.Image, alpha: int = VISIBLE_ALPHA) -> Box | None:
    return sprite.getchannel("A").point([0] * alpha + [255] * (256 - alpha)).getbbox()


def trimmed(sprite: Image.Image, alpha: int = VISIBLE_ALPHA) -> Image.Image:
    """Boxes in its `info` stay on their pixels."""
    left, top, right, bottom = visible_box(sprite, alpha) or (0, 0, *sprite.size)
    result = sprite.crop((left, top, right, bottom))
    result.info = {
        key: [(a - left, b - top, c - left, d - top) for a, b, c, d in sprite.info[key]]
        for key in ("glyphs", "words")
        if key in sprite.info
    }
    return result


def is_opaque(sprite: Image.Image) -> bool:
    return bool(np.asarray(sprite)[..., 3].min() == 255)


def colour(rng: Random) -> Colour:
    hsv = rng.random(), rng.uniform(0.05, 0.9), rng.uniform(0.35, 0.95)
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(*hsv))
    return red, green, blue, 255


def shade(paint: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(part * factor)) for part in paint[:3])
    return red, green, blue, paint[3]


def text(words: str, height: int, paint: Colour, is_smooth: bool) -> Image.Image:
    font = ImageFont.load_default(height)
    image = Image.new("RGBA", (height * (len(words) + 1), 2 * height), (*paint[:3], 0))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if is_smooth else "1"
    pen.text((2, 2), words, paint, font)
    return trimmed(image)


class Pen:
    """Draws in coordinates from 0 to 1, either anti-aliased or as pixel art."""

    def __init__(self, size: Size, is_smooth: bool, outline: Colour | None = None) -> None:
        self.scale = 3 if is_smooth else 1
        self.outline = outline
        self.image = Image.new("RGBA", (size[0] * self.scale, size[1] * self.scale))
        self.draw = ImageDraw.Draw(self.image)

    def pixels(self, points: list[Point]) -> list[Point]:
        width, height = self.image.size
        return [(round(x * (width - 1)), round(y * (height - 1))) for x, y in points]

    def ellipse(self, centre: Point, radii: Point, paint: Colour) -> None:
        (x, y), (across, down) = centre, radii
        corners = self.pixels([(x - across, y - down), (x + across, y + down)])
        self.draw.ellipse(corners, paint, self.outline, self.scale)

    def rectangle(self, first: Point, last: Point, paint: Colour, radius: int = 0) -> None:
        corners = self.pixels([first, last])
        self.draw.rounded_rectangle(corners, radius * self.scale, paint, self.outline, self.scale)

    def polygon(self, points: list[Point], paint: Colour) -> None:
        self.draw.polygon(self.pixels(points), paint, self.outline, self.scale)

    def line(self, points: list[Point], thickness: float, paint: Colour) -> None:
        width = max(self.scale, round(thickness * min(self.image.size)))
        if self.outline:
            self.draw.line(self.pixels(points), self.outline, width + 2 * self.scale)
        self.draw.line(self.pixels(points), paint, width)

    def finish(self) -> Image.Image:
        return self.image.reduce(self.scale)
