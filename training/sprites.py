"""Families of sprites drawn by code. A family shares a style, as one artist's sprites do."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from drawing import CLEAR, Colour, Pen, Size, colour, shade, text, trimmed

WORDS = ("Play", "Quit", "OK", "Menu", "Score", "Level", "Pause", "GO!", "Start", "x2", "100")


@dataclass(frozen=True)
class Style:
    side: int
    is_even: bool
    is_smooth: bool
    outline: Colour | None
    palette: list[Colour]
    # From 0 to 1. Each family reads it in its own way.
    variant: float

    @staticmethod
    def random(rng: Random, is_even: bool) -> "Style":
        side = rng.choice([16, 24, 32, 48, rng.randint(14, 40), rng.randint(28, 64)])
        outline = shade(colour(rng), 0.2) if rng.random() < 0.7 else None
        palette = [colour(rng) for _ in range(rng.choice([4, 6, 30]))]
        return Style(side, is_even, rng.random() < 0.5, outline, palette, rng.random())

    def size(self, rng: Random) -> Size:
        if self.is_even:
            return self.side, self.side
        width, height = (max(8, round(self.side * rng.uniform(0.5, 1.5))) for _ in range(2))
        return width, height

    def pen(self, size: Size) -> Pen:
        return Pen(size, self.is_smooth, self.outline)


# Draws the sprite with the given number in its family.
Painter = Callable[[Random, Style, int], Image.Image]


def waves(rng: Random, size: Size) -> Image.Image:
    ys, xs = np.mgrid[: size[1], : size[0]]
    pace, depth = rng.uniform(0.03, 0.3), rng.uniform(8, 45)
    channels = [
        rng.uniform(60, 195)
        + depth * np.sin(pace * (xs * rng.uniform(-1, 1) + ys * rng.uniform(-1, 1)) + phase)
        for phase in (rng.uniform(0, 7) for _ in range(3))
    ]
    return Image.fromarray(np.dstack(channels).astype(np.uint8)).convert("RGBA")


def block(rng: Random, style: Style, number: int) -> Image.Image:
    size = style.size(rng)
    return waves(rng, size) if style.variant < 0.7 else Image.new("RGBA", size, colour(rng))


def disc(rng: Random, style: Style, number: int) -> Image.Image:
    sprite = block(rng, style, number)
    ys, xs = np.mgrid[: sprite.height, : sprite.width] + 0.5
    radius = np.hypot(2 * xs / sprite.width - 1, 2 * ys / sprite.height - 1)
    sprite.putalpha(Image.fromarray(radius <= 1))
    return sprite


def solid(rng: Random, style: Style, number: int) -> Image.Image:
    return rng.choice([block, disc])(rng, style, number)


def emblem(rng: Random, style: Style, size: Size) -> Image.Image:
    pen, paint = style.pen(size), rng.choice(style.palette)
    match rng.randrange(6):
        case 0:
            pen.ellipse((0.5, 0.5), (0.5, 0.5), paint)
        case 1:
            pen.rectangle((0, 0), (1, 1), paint, min(size) // 5)
        case 2 | 3:
            corners, waist = 2 * rng.randint(2, 7), rng.uniform(0.22, 0.5)
            spokes = [(math.tau * n / corners, (0.5, waist)[n % 2]) for n in range(corners)]
            pen.polygon([(0.5 + r * math.sin(a), 0.5 - r * math.cos(a)) for a, r in spokes], paint)
        case 4:
            stem = rng.uniform(0.08, 0.3)
            pen.rectangle((0.5 - stem, 0.4), (0.5 + stem, 1), rng.choice(style.palette))
            if rng.random() < 0.5:
                pen.ellipse((0.5, 0.3), (0.5, 0.3), paint)
            else:
                pen.polygon([(0.5, 0), (1, 0.6), (0, 0.6)], paint)
            pen.image = pen.image.rotate(rng.choice([0, 0, 90, 180]))
            return pen.finish()
        case _:
            for _ in range(3):
                x, y = rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7)
                pen.ellipse((x, y), (min(x, 1 - x), min(y, 1 - y)), rng.choice(style.palette))
    for _ in range(rng.randint(0, 3)):
        x, y = rng.uniform(0.35, 0.65), rng.uniform(0.35, 0.65)
        if rng.random() < 0.5:
            pen.ellipse((x, y), (0.13, 0.13), shade(rng.choice(style.palette), 1.3))
        else:
            pen.line([(x, 0.3), (1 - x, y), (y, 0.7)], 0.08, rng.choice(style.palette))
    return pen.finish()


def icon(rng: Random, style: Style, number: int) -> Image.Image:
    size = style.size(rng)
    sprite = trimmed(emblem(rng, style, size))
    if style.variant < 0.4:
        return sprite.resize(size, Image.Resampling.NEAREST)
    if style.variant < 0.7:
        pixels = np.array(sprite)
        pixels[..., :3] = pixels[..., :3] * np.linspace(1, 0.6, sprite.height)[:, None, None]
        return Image.fromarray(pixels)
    return sprite


def walker(rng: Random, style: Style, number: int) -> Image.Image:
    pen = style.pen((round(style.side * (0.6 + 0.4 * style.variant)), style.side + 4))
    skin, hair, trousers, *shirts = style.palette
    shirt = shirts[number // 8 % len(shirts)]
    swing = math.sin(number * (0.7 + style.variant))
    bob = 0.06 * abs(swing)
    for way in (-swing, swing):
        pen.line([(0.5, 0.62), (0.5 + 0.22 * way, 0.8), (0.5 + 0.3 * way, 0.98)], 0.14, trousers)
    pen.rectangle((0.33, 0.3 + bob), (0.67, 0.66), shirt)
    for way in (-swing, swing):
        pen.line([(0.5, 0.38 + bob), (0.5 + 0.44 * way, 0.6)], 0.1, shade(shirt, 0.8))
    pen.ellipse((0.5, 0.18 + bob), (0.2, 0.15), skin)
    pen.ellipse((0.47, 0.09 + bob), (0.2, 0.08), hair)
    return ImageOps.mirror(pen.finish()) if number // 8 % 2 else pen.finish()


def hopper(rng: Random, style: Style, number: int) -> Image.Image:
    """A figure above its detached ground shadow."""
    if style.variant < 0.5:
        body = trimmed(walker(rng, style, number))
    else:
        pen = style.pen((style.side, style.side))
        squash = 0.1 * math.sin(1.3 * number)
        pen.ellipse((0.5, 0.5), (0.38 + squash, 0.33 - squash), style.palette[0])
        pen.ellipse((0.6, 0.45), (0.06, 0.09), style.palette[1])
        body = trimmed(pen.finish())
    thickness, highest = max(3, style.side // 7), max(3, style.side // 4)
    sprite = Image.new("RGBA", (style.side + 4, style.side + 4 + highest + thickness))
    floor, inset = sprite.height - thickness, rng.randint(2, 2 + style.side // 5)
    shadow = (inset, floor, sprite.width - 1 - inset, sprite.height - 1)
    ImageDraw.Draw(sprite).ellipse(shadow, (0, 0, 0, 70 + style.palette[2][0] // 2))
    top = floor - rng.randint(1, highest) - body.height
    sprite.alpha_composite(body, ((sprite.width - body.width) // 2, top))
    return sprite


def centre_on(sprite: Image.Image, mark: Image.Image) -> Image.Image:
    left, top = (sprite.width - mark.width) // 2, (sprite.height - mark.height) // 2
    sprite.alpha_composite(mark, (left, top))
    return sprite


def button(rng: Random, style: Style, number: int) -> Image.Image:
    """Each face comes in three states."""
    face = Random(f"{style.variant} {number // 3}")
    width, height = style.size(face)
    is_wide = style.variant < 0.3
    pen = Pen((2 * width if is_wide else width, height), style.is_smooth, (20, 20, 30, 255))
    paint = shade(style.palette[0], (1, 1.25, 0.7)[number % 3] if style.outline else 1)
    pen.rectangle((0, 0), (1, 1), paint, height // 6 if style.palette[1][0] % 2 else 0)
    if style.palette[1][1] % 2:
        pen.outline = None
        pen.rectangle((0.1, 0.12), (0.9, 0.45), shade(paint, 1.2))
    if is_wide:
        mark = text(face.choice(WORDS), max(8, height // 2), style.palette[2], style.is_smooth)
    else:
        side = max(6, round(min(width, height) * style.variant * 0.85))
        mark = emblem(face, style, (side, side))
    return centre_on(pen.finish(), mark)


def tile(rng: Random, style: Style, number: int) -> Image.Image:
    size, paint = style.size(rng), shade(rng.choice(style.palette), rng.uniform(0.7, 1.2))
    sprite = Image.new("RGB", size, paint[:3])
    pen, dark, course = ImageDraw.Draw(sprite), shade(paint, 0.65), max(4, size[1] // 4)
    pattern = rng.choice(["bricks", "planks", "pebbles", "plain"])
    for row, y in enumerate(range(0, size[1], course)):
        if pattern in ("bricks", "planks"):
            pen.line((0, y, size[0], y), dark)
        for x in range(row % 2 * course, size[0], 2 * course):
            if pattern == "bricks":
                pen.line((x, y, x, y + course), dark)
            elif pattern == "pebbles" and rng.random() < 0.6:
                left = x + rng.randrange(course)
                pen.ellipse((left, y, left + course // 2, y + course // 2), dark)
    grain = np.random.default_rng(rng.getrandbits(32)).normal(size=(size[1], size[0], 1))
    pixels = np.asarray(sprite) + 14 * style.variant * grain
    sprite = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGBA")
    if rng.random() < 0.2:
        centre_on(sprite, emblem(rng, style, (size[0] * 3 // 4, size[1] * 3 // 4)))
    return sprite


def frame(rng: Random, style: Style, number: int) -> Image.Image:
    """A hollow frame or ring, which may hold a detached middle."""
    width, height = style.size(rng)
    sprite, paint = Image.new("RGBA", (width, height)), rng.choice(style.palette)
    pen = ImageDraw.Draw(sprite)
    shape = pen.ellipse if style.is_smooth else pen.rectangle
    shape((0, 0, width - 1, height - 1), CLEAR, paint, rng.randint(1, 1 + min(width, height) // 8))
    if style.variant < 0.6:
        shape((width * 0.3, height * 0.3, width * 0.7 - 1, height * 0.7 - 1), paint)
    return sprite


def glowing(rng: Random, style: Style, number: int) -> Image.Image:
    """A sprite with a glow, a drop shadow or a square halo that fades in steps."""
    body = (icon if style.outline else block)(rng, style, number)
    reach, strength = 3 + style.palette[0][0] % 5, 50 + style.palette[0][1] // 2
    body = ImageOps.expand(body, reach, CLEAR)
    if style.outline:
        drop = reach // 3 if style.variant < 0.5 else 0
        spread = body.getchannel("A").rotate(0, translate=(drop, drop))
        alpha = np.asarray(spread.filter(ImageFilter.GaussianBlur(reach / 2))).astype(float)
    else:
        ys, xs = np.mgrid[: body.height, : body.width]
        depth = np.minimum(np.minimum(xs, xs[:, ::-1]), np.minimum(ys, ys[::-1])) + 1
        alpha = np.minimum(depth, reach) * strength / reach
    halo = Image.new("RGBA", body.size, CLEAR if style.variant < 0.7 else style.palette[1])
    halo.putalpha(Image.fromarray(alpha.astype(np.uint8)))
    return Image.alpha_composite(halo, body)


def explosion(rng: Random, style: Style, number: int) -> Image.Image:
    frames, side = 5 + int(4 * style.variant), style.side + 16
    age, pen = (number % frames + 1) / frames, Pen((side, side), style.is_smooth)
    if age < 0.75:
        core = 0.05 + 0.2 * math.sin(age * 4)
        pen.ellipse((0.5, 0.5), (core, core), style.palette[0])
        pen.ellipse((0.5, 0.5), (core / 2, core / 2), shade(style.palette[0], 1.6))
    count = rng.randint(8, 18)
    for n in range(count):
        angle = math.tau * (n + rng.random()) / count
        reach, radius = (0.08 + 0.36 * age) * rng.uniform(0.7, 1), rng.uniform(1, 2.2) / side
        centre = 0.5 + reach * math.cos(angle), 0.5 + reach * math.sin(angle)
        pen.ellipse(centre, (radius, radius), rng.choice(style.palette[:2]))
    return pen.finish()


def parted(rng: Random, style: Style, number: int) -> Image.Image:
    """A crosshair, a word, repeated marks or a body with sparks."""
    paint = rng.choice(style.palette)
    match rng.randrange(6):
        case 0:
            arm, hole, thickness = rng.randint(4, 14), rng.randint(2, 5), rng.randint(1, 3)
            side = 2 * (arm + hole) + thickness
            sprite = Image.new("RGBA", (side, side))
            for start in (0, side - arm):
                sprite.paste(paint, (start, arm + hole, start + arm, side - arm - hole))
                sprite.paste(paint, (arm + hole, start, side - arm - hole, start + arm))
            return sprite
        case 1:
            return text(rng.choice(WORDS), rng.randint(11, 24), paint, style.is_smooth)
        case 2:
            count, width, gap = rng.randint(2, 5), rng.randint(3, 12), rng.randint(1, 3)
            height = width + rng.randint(0, 4)
            sprite = Image.new("RGBA", (count * (width + gap) - gap, height))
            for left in range(0, sprite.width, width + gap):
                sprite.paste(paint, (left, 0, left + width, height))
                if width > 5:
                    top, bottom = rng.choice([(2, height), (0, height - 2), (2, height - 2)])
                    sprite.paste(CLEAR, (left + 2, top, left + width - rng.choice([0, 2]), bottom))
            return sprite
        case _:
            body = trimmed(rng.choice([icon, disc])(rng, style, number))
            sprite = ImageOps.expand(body, 7, CLEAR)
            for _ in range(rng.randint(1, 4)):
                side, gap = rng.randint(2, 4), rng.randint(1, 3)
                x, y = (rng.randint(7, length + 3) for length in body.size)
                before, right, below = 7 - gap - side, body.width + 7 + gap, body.height + 7 + gap
                x, y = rng.choice([(before, y), (right, y), (x, before), (x, below)])
                sprite.paste(paint, (x, y, x + side, y + side))
            return sprite


def cloud(rng: Random, style: Style, number: int) -> Image.Image:
    """A large, sparse image: sparks, a ring of them, corner marks, stripes or lines of text."""
    width, height = (round(side * rng.uniform(1.2, 2.2)) for side in style.size(rng))
    sprite, paint = Image.new("RGBA", (width, height)), rng.choice(style.palette)
    pen = ImageDraw.Draw(sprite)
    match kind := rng.randrange(6):
        case 0 | 1 | 2:
            largest = rng.randint(1, 4)
            for _ in range(rng.randint(12, 70)):
                angle = rng.uniform(0, math.tau)
                reach = 0.45 * (rng.uniform(0.85, 1) if kind == 0 else math.sqrt(rng.random()))
                x = width * (0.5 + reach * math.cos(angle))
                y = height * (0.5 + reach * math.sin(angle))
                end = x + rng.randint(-largest, largest), y + rng.randint(-largest, largest)
                pen.line((x, y, *end), paint, rng.randint(1, 2))
        case 3:
            sprite = Image.new("RGBA", (side := min(width, height), side))
            corners, arm = (0, 0, side - 1, side - 1), round(side * rng.uniform(0.2, 0.4))
            radius = rng.choice([0, arm // 2, side // 2])
            ImageDraw.Draw(sprite).rounded_rectangle(corners, radius, None, paint, 1 + side // 16)
            sprite.paste(CLEAR, (arm, 0, side - arm, side))
            sprite.paste(CLEAR, (0, arm, side, side - arm))
        case 4:
            pitch = rng.randint(3, 8)
            for x in range(0, width, pitch):
                inset = round(height * style.variant * (x / width - 0.5) ** 2)
                pen.rectangle((x, inset, x + pitch // 2 - 1, height - 1 - inset), paint)
            return sprite.rotate(rng.choice([0, 90]), expand=True)
        case _:
            size = rng.randint(11, 22)
            phrases = [" ".join(rng.sample(WORDS, rng.randint(1, 2))) for _ in range(2)]
            upper, lower = (text(phrase, size, paint, style.is_smooth) for phrase in phrases)
            top = upper.height + rng.randint(2, 5)
            sprite = Image.new("RGBA", (max(upper.width, lower.width), top + lower.height))
            sprite.paste(upper, ((sprite.width - upper.width) // 2, 0))
            sprite.paste(lower, ((sprite.width - lower.width) // 2, top))
    return sprite


def effect(rng: Random, style: Style, number: int) -> Image.Image:
    return rng.choice([cloud, icon, button])(rng, style, number)


def widget(rng: Random, style: Style, number: int) -> Image.Image:
    """A part of a skin: a shaded plate of any size, which shares its border with the others."""
    width, height = style.size(rng)
    width *= rng.choice([1, 1, 1, 2, 3])
    paint = shade(style.palette[rng.randrange(3)], rng.uniform(0.7, 1.2))
    light = np.linspace(1, 1 - 0.5 * style.variant, height)[:, None, None]
    plate = Image.fromarray((np.full((height, width, 3), paint[:3]) * light).astype(np.uint8))
    corners, radius = (0, 0, width - 1, height - 1), rng.choice([0, 0, min(width, height) // 4])
    ImageDraw.Draw(plate).rounded_rectangle(corners, radius, None, style.outline)
    outline = Image.new("L", plate.size)
    ImageDraw.Draw(outline).rounded_rectangle(corners, radius, 255)
    plate.putalpha(outline)
    if rng.random() < 0.5:
        centre_on(plate, emblem(rng, style, (side := max(4, min(width, height) // 2), side)))
    return plate


def sliver(rng: Random, style: Style, number: int) -> Image.Image:
    """A thin or tiny part of a skin, such as an edge, a thumb or a dot."""
    shape = rng if not style.is_even else Random(style.variant)
    size = shape.randint(2, 8), shape.randint(4, 30)
    sprite = tile(rng, style, number).resize(size) if style.outline else waves(rng, size)
    return sprite.rotate(shape.choice([0, 90]), expand=True)


def skin(rng: Random, style: Style, number: int) -> Image.Image:
    return rng.choice([sliver, sliver, widget, icon])(rng, style, number)


def sword(rng: Random, style: Style, number: int) -> Image.Image:
    side = style.side + 24 + (0 if style.is_even else rng.randint(0, 14))
    pen, half = style.pen((side, side)), rng.uniform(0.03, 0.07)
    pen.line([(0.06, 0.94), (0.3, 0.7)], 0.06, style.palette[1])
    edge = [(0.27, 0.73), (0.87, 0.13)]
    upper, lower = ([(x + way, y + way) for x, y in edge] for way in (-half, half))
    pen.polygon([*upper, (1, 0), *lower[::-1]], rng.choice(style.palette))
    pen.line([(0.16, 0.62), (0.38, 0.84)], 0.05, style.palette[2])
    return ImageOps.mirror(pen.finish()) if style.variant < 0.35 else pen.finish()


def bracket(rng: Random, style: Style, number: int) -> Image.Image:
    """Every fourth sprite is a large corner, in whose box the others have room."""
    if number % 4:
        return rng.choice([block, icon])(rng, style, number)
    side, thickness = rng.randint(60, 150), rng.randint(3, 9)
    sprite = Image.new("RGBA", (side, side), rng.choice(style.palette))
    sprite.paste(CLEAR, (thickness, thickness, side, side))
    return sprite.rotate(rng.choice([0, 0, 90, 180, 270]))


def mixed(rng: Random, style: Style, number: int) -> Image.Image:
    painters = [icon, icon, solid, solid, button, frame, parted, parted, walker]
    return rng.choice(painters)(rng, style, number)


def picture(rng: Random) -> Image.Image:
    """A scene that must stay whole."""
    width, height = rng.randint(100, 400), rng.randint(100, 300)
    scene, style = waves(rng, (width, height)), Style.random(rng, is_even=False)
    if rng.random() < 0.5:
        scene.paste(colour(rng), (0, 0, width, round(height * rng.uniform(0.3, 0.55))))
    for number in range(rng.randint(0, 7)):
        thing = rng.choice([icon, disc])(rng, style, number)
        left, top = rng.randint(0, width - thing.width), rng.randint(0, height - thing.height)
        scene.alpha_composite(thing, (left, top))
    return scene


def family(rng: Random, painter: Painter, count: int, is_even: bool) -> list[Image.Image]:
    style = Style.random(rng, is_even)
    return [painter(rng, style, number) for number in range(count)]
