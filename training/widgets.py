"""A game's interface as an artist draws it: buttons, windows, bars and the small parts of a skin."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageOps

import art
import effects
import typesetting
from drawing import CLEAR, Colour, Pen, Size, shade, trimmed
from effects import BLACK, WHITE, any_colour
from typesetting import TextStyle


@dataclass(frozen=True)
class Skin:
    fill: Colour
    # From the outside in, a line each.
    borders: list[Colour]
    radius: int
    shading: list[float]
    texture: Image.Image | None
    opacity: int
    is_bevelled: bool
    is_chamfered: bool
    text: TextStyle

    @staticmethod
    def random(rng: Random) -> "Skin":
        fill = any_colour(rng)
        paints = [BLACK, WHITE, shade(fill, 0.4), shade(fill, 1.5), any_colour(rng)]
        return Skin(
            fill=fill,
            borders=[
                it
                for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))
                for it in [rng.choice(paints)] * rng.choice([1, 1, 2, 3])
            ],
            radius=rng.choice([0, 0, 0, 2, 3, 5, 8, 14, 99]),
            shading=rng.choice(
                [[1], [1], [1.3, 0.7], [0.7, 1.3, 0.7], [1.5, 1.3, 1.2, 0.8, 0.9, 1]]
            ),
            texture=art.one(rng, "pictures") if rng.random() < 0.25 else None,
            opacity=rng.choice([255] * 7 + [220, 170, 110, 0]),
            is_bevelled=rng.random() < 0.2,
            is_chamfered=rng.random() < 0.1,
            text=TextStyle.random(rng, 14).plain(),
        )

    def shape(self, size: Size, inset: int) -> Image.Image:
        scale = 2 if self.radius else 1
        mask = Image.new("L", (scale * size[0], scale * size[1]))
        low, right, bottom = (
            scale * inset,
            mask.width - 1 - scale * inset,
            mask.height - 1 - scale * inset,
        )
        radius = scale * max(0, min(self.radius, min(size) // 2, 30) - inset)
        if right > low and bottom > low and self.is_chamfered:
            points = [(low + radius, low), (right, low), (right, bottom - radius)]
            points += [(right - radius, bottom), (low, bottom), (low, low + radius)]
            ImageDraw.Draw(mask).polygon(points, 255)
        elif right >= low and bottom >= low:
            ImageDraw.Draw(mask).rounded_rectangle((low, low, right, bottom), radius, 255)
        return mask.reduce(scale)

    def plate(self, size: Size, inside: Image.Image | None = None) -> Image.Image:
        if inside is None:
            inside = effects.gradient(size, [shade(self.fill, it) for it in self.shading])
            if self.texture:
                inside = Image.blend(
                    inside, self.texture.resize(size, Image.Resampling.BILINEAR), 0.35
                )
            inside.putalpha(self.opacity if self.borders else max(self.opacity, 110))
        image = Image.new("RGBA", size, (*(self.borders or [self.fill])[0][:3], 0))
        borders = self.borders[: max(1, min(size) // 3)]
        for inset, paint in enumerate(borders):
            if not inset or paint != borders[inset - 1]:
                image.paste(paint, mask=self.shape(size, inset))
        image.paste(inside, mask=self.shape(size, len(borders)))
        if self.is_bevelled and not self.radius:
            pen, (right, bottom) = ImageDraw.Draw(image), (size[0] - 1, size[1] - 1)
            pen.line([(0, bottom), (0, 0), (right, 0)], shade(self.fill, 1.6))
            pen.line([(0, bottom), (right, bottom), (right, 0)], shade(self.fill, 0.4))
        return image

    def label(self, text: str, height: int) -> Image.Image:
        return replace(self.text, size=max(8, height)).line(text)


def put_on(plate: Image.Image, mark: Image.Image, across: float = 0.5) -> Image.Image:
    mark = mark.copy()
    mark.thumbnail((max(1, plate.width * 7 // 8), max(1, plate.height * 7 // 8)))
    result = plate.copy()
    result.alpha_composite(
        mark, (round((plate.width - mark.width) * across), (plate.height - mark.height) // 2)
    )
    return result


def symbol(rng: Random, side: int, paint: Colour) -> Image.Image:
    """An arrow, a cross, a tick, or the bars of a media button."""
    pen, thickness = Pen((side, side), rng.random() < 0.6), rng.uniform(0.1, 0.22)
    match rng.randrange(9):
        case 0 | 1:
            pen.polygon([(0.15, 0), (0.9, 0.5), (0.15, 1)], paint)
        case 2:
            pen.line([(0.1, 0.1), (0.9, 0.9)], thickness, paint)
            pen.line([(0.9, 0.1), (0.1, 0.9)], thickness, paint)
        case 3:
            pen.line([(0.1, 0.5), (0.4, 0.85), (0.9, 0.1)], thickness, paint)
        case 4:
            for left in (0.1, 0.6):
                pen.rectangle((left, 0), (left + 0.28, 1), paint)
        case 5:
            for left in (0, 0.52):
                pen.polygon([(left, 0.1), (left + 0.46, 0.5), (left, 0.9)], paint)
        case 6:
            pen.polygon([(0, 0), (0.65, 0.5), (0, 1)], paint)
            pen.rectangle((0.8, 0), (1, 1), paint)
        case 7:
            pen.polygon(
                [(0, 0.35), (0.5, 0.35), (0.5, 0), (1, 0.5), (0.5, 1), (0.5, 0.65), (0, 0.65)],
                paint,
            )
        case _:
            pen.ellipse((0.5, 0.5), (0.4, 0.4), paint)
    return pen.finish().rotate(rng.choice([0, 90, 180, 270]))


def text_buttons(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    height = round(unit * rng.uniform(0.7, 1.5))
    plate, is_blank = skin.plate((round(height * rng.uniform(2, 6)), height)), rng.random() < 0.25
    if is_blank:
        return [effects.tinted(plate, tint) for tint in effects.state_tints(rng, min(count, 4))]
    if rng.random() < 0.25:
        plate = put_on(plate, replace(skin, fill=any_colour(rng)).plate((height, height)), 0)
    return [put_on(plate, skin.label(typesetting.phrase(rng, 2), height // 2)) for _ in range(count)]


def icon_buttons(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    side, share = round(unit * rng.uniform(0.6, 2)), rng.uniform(0.45, 0.9)
    plate, paint = skin.plate((round(side * rng.choice([1, 1, 1, 1.3])), side)), any_colour(rng)
    if rng.random() < 0.4:
        return [put_on(plate, symbol(rng, max(5, side // 2), paint)) for _ in range(count)]
    icons = art.family(rng, rng.choice(["icons", "icons", "figures", "effects"]), count)
    return [put_on(plate, effects.fitted(icon, round(side * share))) for icon in icons]


def bars(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    """A gauge as it fills, which may be in segments."""
    height = max(5, round(unit * rng.uniform(0.25, 1)))
    size, inset = (height * rng.randint(4, 14), height), min(rng.randint(0, 4), height // 3)
    liquid = replace(skin, fill=any_colour(rng), borders=[], opacity=255)
    segment, has_track = rng.choice([0, 0, 0, height // 2 + 3, height]), rng.random() < 0.8
    images = []
    for number in range(min(count, 6)):
        image = skin.plate(size) if has_track else Image.new("RGBA", size)
        share = (number + 1 - has_track) / max(1, min(count, 6) - has_track)
        filled = liquid.plate((size[0] - 2 * inset, size[1] - 2 * inset))
        for x in range(segment, filled.width, segment) if segment else []:
            filled.paste(CLEAR, (x - 1 - height // 12, 0, x, filled.height))
        image.alpha_composite(
            filled.crop((0, 0, max(1, round(filled.width * share)), height)), (inset, inset)
        )
        images.append(image)
    return (
        [it.transpose(Image.Transpose.ROTATE_90) for it in images] if rng.random() < 0.2 else images
    )


def window(rng: Random, skin: Skin, unit: int) -> Image.Image:
    slot, gap = round(unit * rng.uniform(0.7, 1.4)), rng.choice([0, 1, 2, 4, 6])
    columns, rows, margin = (
        rng.randint(2, 7),
        rng.randint(1, 5),
        len(skin.borders) + rng.randint(2, 12),
    )
    title, foot = rng.choice([0, unit * 3 // 4, unit * 3 // 4]), rng.choice([0, 0, unit])
    width, height = (count * (slot + gap) - gap + 2 * margin for count in (columns, rows))
    outer = replace(
        skin, radius=min(skin.radius, 14), opacity=max(skin.opacity, rng.choice([0, 170, 255]))
    )
    image = outer.plate((width, height + title + foot))
    inner = replace(
        skin, fill=rng.choice([shade(skin.fill, 0.5), any_colour(rng)]), radius=min(skin.radius, 4)
    )
    if rng.random() < 0.5:
        inner = replace(Skin.random(rng), radius=inner.radius)
    if title:
        bar = put_on(
            inner.plate((width, title)),
            skin.label(typesetting.phrase(rng), title * 2 // 3),
            rng.choice([0.05, 0.5]),
        )
        image.alpha_composite(put_on(bar, symbol(rng, max(5, title // 2), any_colour(rng)), 0.96))
    room = width - 2 * margin, height - 2 * margin
    match rng.randrange(6):
        case 0 | 1 | 2:
            cell, has_icons = inner.plate((slot, slot)), rng.random() < 0.25
            for number in range(columns * rows):
                place = (
                    margin + number % columns * (slot + gap),
                    title + margin + number // columns * (slot + gap),
                )
                image.alpha_composite(
                    put_on(cell, art.one(rng, "icons")) if has_icons else cell, place
                )
        case 3:
            for row in range(rows):
                line = put_on(
                    inner.plate((room[0], slot)), skin.label(typesetting.phrase(rng), slot // 2)
                )
                image.alpha_composite(line, (margin, title + margin + row * (slot + gap)))
        case 4:
            content = rng.choice([inner.plate(room), effects.photo(rng, room)])
            image.alpha_composite(content, (margin, title + margin))
        case _:
            image = put_on(image, typesetting.paragraph(rng, skin.text))
    if foot:
        ImageDraw.Draw(image).line(
            (0, height + title, width, height + title), shade(skin.fill, 0.3), rng.randint(1, 2)
        )
        button = put_on(
            inner.plate((min(width, 2 * foot), foot * 2 // 3)), skin.label("OK", foot // 2)
        )
        if rng.random() < 0.6:
            image.alpha_composite(button, ((width - button.width) // 2, height + title + foot // 8))
    image.info = {}
    return image


def panels(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    """Plain, or with a round hole, or with a corner cut away."""
    images = []
    for _ in range(min(count, 4)):
        size = round(unit * rng.uniform(0.8, 7)), round(unit * rng.uniform(0.6, 4))
        image, hole = skin.plate(size), Image.new("L", size, 255)
        if rng.random() < 0.12:
            ImageDraw.Draw(hole).ellipse(
                (size[0] // 8, size[1] // 8, size[0] * 7 // 8, size[1] * 7 // 8), 0
            )
        elif rng.random() < 0.12:
            hole.paste(0, (size[0] // 2, size[1] // 2, *size))
        image.putalpha(ImageChops.multiply(image.getchannel("A"), hole))
        images.append(image)
    return images


def small_parts(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    """Check boxes, arrows, thumbs, brushes and carets."""
    side, paint = max(7, round(unit * rng.uniform(0.3, 0.7))), any_colour(rng)

    def part() -> Image.Image:
        match rng.randrange(6):
            case 0:
                return symbol(rng, side, paint)
            case 1:
                return put_on(
                    skin.plate((side + 4, side + 4)), symbol(rng, max(5, side * 2 // 3), paint)
                )
            case 2:
                return Image.new(
                    "RGBA", (rng.randint(2, side),) * 2, rng.choice([paint, WHITE, skin.fill])
                )
            case 3:
                return replace(skin, radius=99).plate((side, side))
            case _:
                size = rng.randint(2, side), rng.randint(side, 3 * side)
                return skin.plate(size if rng.random() < 0.5 else size[::-1])

    return [part() for _ in range(count)]


def frame_parts(rng: Random, skin: Skin, unit: int) -> list[list[Image.Image]]:
    """A frame that is cut into rows of parts, as skins for CEGUI have them."""
    corner = max(len(skin.borders) + 1, min(skin.radius, 12), rng.randint(2, unit // 3 + 2))
    across, down = rng.choice([(rng.randint(2, unit), rng.randint(2, unit)), (corner, corner)])
    skin = replace(skin, radius=min(skin.radius, corner))
    xs, ys = (
        [0, corner, corner + across, 2 * corner + across],
        [0, corner, corner + down, 2 * corner + down],
    )
    whole = skin.plate((xs[-1], ys[-1]))
    xs, ys = rng.choice([(xs, ys), (xs, ys), (xs, ys[::3]), (xs[::3], ys)])
    if rng.random() < 0.4:
        # An edge needs to be only as thick as the border.
        thick, (width, height) = rng.randint(1, corner), whole.size
        if len(xs) == 4:
            whole.paste(CLEAR, (xs[1], thick, xs[2], corner))
            whole.paste(CLEAR, (xs[1], height - corner, xs[2], height - thick))
        if len(ys) == 4:
            whole.paste(CLEAR, (thick, ys[1], corner, ys[2]))
            whole.paste(CLEAR, (width - corner, ys[1], width - thick, ys[2]))
    return [[whole.crop((a, b, c, d)) for a, c in pairwise(xs)] for b, d in pairwise(ys)]


def cards(rng: Random, skin: Skin, count: int, unit: int) -> list[Image.Image]:
    """Opaque pictures of one size: scenes, or subjects on one backdrop, with or without a frame."""
    height = round(unit * rng.uniform(1, 4))
    size = round(height * rng.choice([1, 1, 1, 0.5, 0.75, 1.33, 1.6])), height
    if rng.random() < 0.4:
        images = [effects.photo(rng, size, it) for it in art.family(rng, "pictures", count)]
    else:
        shading = rng.choice([[1.0], [0.3, 1.2], [1.2, 0.5]])
        flat = effects.gradient(size, [shade(skin.fill, it) for it in shading])
        shared = rng.choice([flat, flat, effects.photo(rng, size), None])
        kind, images = rng.choice(["portraits", "portraits", "figures", "icons"]), []
        is_cropped = kind == "portraits" and rng.random() < 0.7
        for subject in art.family(rng, kind, count):
            backdrop = shared or rng.choice(
                [effects.photo(rng, size), Image.new("RGBA", size, shade(any_colour(rng), 0.5))]
            )
            if is_cropped:
                images.append(
                    Image.alpha_composite(
                        backdrop, ImageOps.fit(trimmed(subject), size, centering=(0.5, 0))
                    )
                )
            else:
                images.append(put_on(backdrop, effects.fitted(trimmed(subject), height)))
    if rng.random() < 0.15:
        images = [put_on(image, skin.label(typesetting.phrase(rng), height // 6)) for image in images]
    frame = replace(skin, radius=min(skin.radius, 8))
    return [frame.plate(size, image) for image in images] if rng.random() < 0.3 else images
