"""Words, paragraphs, logos and alphabets.

An image's `info` has the boxes of its "glyphs" and of its "words", which training labels too.
"""

import string
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

import art
import effects
from drawing import Box, Colour, shade, trimmed, visible_box
from effects import WHITE, Halo, any_colour

WORDS = [
    "Play",
    "Start",
    "Options",
    "Settings",
    "Credits",
    "Exit",
    "Quit",
    "Back",
    "Resume",
    "Continue",
    "Pause",
    "Paused",
    "Load",
    "Save",
    "New",
    "Game",
    "Over",
    "You",
    "Win",
    "Lose",
    "Victory",
    "Defeat",
    "Level",
    "Score",
    "High",
    "Scores",
    "Time",
    "Lives",
    "Health",
    "Mana",
    "Ammo",
    "Gold",
    "Help",
    "About",
    "Menu",
    "Main",
    "Single",
    "Player",
    "Multiplayer",
    "Join",
    "Host",
    "Server",
    "Create",
    "Cancel",
    "Accept",
    "Apply",
    "Yes",
    "No",
    "OK",
    "Easy",
    "Normal",
    "Hard",
    "Sound",
    "Music",
    "Video",
    "Controls",
    "Retry",
    "Next",
    "Previous",
    "Ready",
    "Go!",
    "Loading...",
    "Wait",
    "Press",
    "any",
    "key",
    "to",
    "the",
    "of",
    "and",
    "a",
    "in",
    "is",
    "Select",
    "Choose",
    "your",
    "Ship",
    "Race",
    "Lap",
    "Map",
    "Quest",
    "Inventory",
    "Skills",
    "Shop",
    "Buy",
    "Sell",
    "Jugar",
    "Salir",
    "Opciones",
    "Volver",
    "Créditos",
    "Puntos",
    "Nivel",
    "Jouer",
    "Quitter",
    "Retour",
    "Spiel",
    "Beenden",
    "Zurück",
    "Weiter",
    "Tutorial",
    "Campaign",
    "Ranking",
    "Records",
    "Bonus",
    "Combo",
    "Finish",
    "Winner",
    "Round",
    "Fight",
    "Attack",
    "Defend",
    "Build",
    "Upgrade",
    "Dragon",
    "Shadow",
    "Kingdom",
    "Space",
    "Legend",
    "Tower",
    "Dark",
    "Star",
    "Battle",
    "Island",
    "2",
    "3",
    "10",
    "100",
    "x2",
    "1st",
    "800x600",
]
ALPHABETS = [
    "".join(map(chr, range(33, 127))),
    "".join(map(chr, range(33, 127))),
    "".join(map(chr, [*range(33, 127), *range(192, 256)])),
    "".join(map(chr, range(33, 91))),
    string.ascii_uppercase + string.ascii_lowercase + string.digits + ".,:;!?\"'%+-=()/",
    string.ascii_lowercase + string.digits + "!?:;%",
    string.ascii_uppercase + string.digits,
    string.ascii_uppercase,
    string.digits,
    "1234567890:.-+%/x",
]


@lru_cache(maxsize=64)
def font_of(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@dataclass(frozen=True)
class TextStyle:
    font: Path
    size: int
    stops: list[Colour]
    # Added between letters, in pixels.
    tracking: float
    is_upper: bool
    is_smooth: bool
    # Letters lie between pixels, so that no two look quite alike.
    is_subpixel: bool
    halo: Halo | None
    # Every letter takes the same room.
    is_monospaced: bool = False
    # A pixel font is drawn small, and enlarged by this factor.
    zoom: int = 1

    @staticmethod
    def random(rng: Random, size: int) -> "TextStyle":
        paint = rng.choice([WHITE, any_colour(rng), any_colour(rng)])
        return TextStyle(
            font=rng.choice(
                rng.choices(art.fonts(), [min(len(it), 14) + 2 for it in art.fonts()])[0]
            ),
            size=size,
            stops=rng.choice([[paint], [paint], [paint, shade(paint, 0.5)]]),
            tracking=size * rng.choice([0, 0, 0, 0, 0, -0.03, 0.04, 0.08, 0.16, 0.25]),
            is_upper=rng.random() < 0.45,
            is_smooth=rng.random() < 0.93,
            is_subpixel=rng.random() < 0.5,
            halo=Halo.random(rng, size) if rng.random() < 0.45 else None,
            is_monospaced=rng.random() < 0.12,
            zoom=max(1, size // 9) if rng.random() < 0.12 else 1,
        )

    def plain(self) -> "TextStyle":
        return replace(self, halo=None, zoom=1)

    def mask(self, text: str) -> tuple[Image.Image, list[Box]]:
        """With the baseline at the same height for every text, and with its glyphs' boxes."""
        size = max(6, self.size // self.zoom)
        font, x, tracking = font_of(self.font, size), size / 3, self.tracking / self.zoom
        advances = [font.getlength("H" if self.is_monospaced else it) + tracking for it in text]
        mask = Image.new("L", (round(sum(advances) + 1.5 * size), round(1.6 * size)))
        pen, glyphs = ImageDraw.Draw(mask), []
        pen.fontmode = "L" if self.is_smooth and self.zoom == 1 else "1"
        for letter, advance in zip(text, advances):
            place = (x if self.is_subpixel else round(x), round(1.15 * size))
            pen.text(place, letter, 255, font, "ls")
            left, top, right, bottom = map(round, pen.textbbox(place, letter, font, "ls"))
            ink = mask.crop((left, top, max(right, left + 1), bottom + 1)).getbbox()
            if ink and letter != " ":
                left, top, right, bottom = (self.zoom * it for it in moved(ink, left, top))
                glyphs.append((left, top, right, bottom))
            x += round(advance) if self.is_monospaced else advance
        zoomed = mask.width * self.zoom, mask.height * self.zoom
        return mask.resize(zoomed, Image.Resampling.NEAREST), glyphs

    def untrimmed(self, text: str) -> tuple[Image.Image, list[Box]]:
        """As `mask`, in colour."""
        mask, glyphs = self.mask(text)
        image = effects.gradient(mask.size, self.stops)
        image.putalpha(mask)
        if not self.halo:
            return image, glyphs
        margin, grown = self.halo.margin(), self.halo.spread + round(self.halo.blur)
        before, after = margin - max(grown - self.halo.offset, 0), margin + grown + self.halo.offset
        glyphs = [(a + before, b + before, c + after, d + after) for a, b, c, d in glyphs]
        return self.halo.under(image), glyphs

    def line(self, text: str) -> Image.Image:
        image, glyphs = self.untrimmed(text.upper() if self.is_upper else text)
        left, top, right, bottom = visible_box(image) or (0, 0, *image.size)
        image = image.crop((left, top, right, bottom))
        image.info = {
            "glyphs": [moved(it, -left, -top) for it in glyphs],
            "words": [(0, 0, *image.size)],
        }
        return image


def moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down


def phrase(rng: Random, most: int = 3) -> str:
    count = min(most, rng.choice([1, 1, 1, 1, 2, 2, 3]))
    return " ".join(rng.sample(WORDS, count))


def stacked(parts: list[Image.Image], gap: int, alignment: float) -> Image.Image:
    """One image of several, from the top down."""
    width = max(part.width for part in parts)
    image = Image.new("RGBA", (width, sum(part.height + max(gap, 0) for part in parts)))
    y, glyphs, words = 0, [], []
    for part in parts:
        x = round((width - part.width) * alignment)
        image.alpha_composite(part, (x, y))
        glyphs += [moved(box, x, y) for box in part.info.get("glyphs", [])]
        words += [moved(box, x, y) for box in part.info.get("words", [])]
        y += max(1, part.height + gap)
    image.info = {"glyphs": glyphs, "words": words}
    return trimmed(image)


def paragraph(rng: Random, style: TextStyle) -> Image.Image:
    words = rng.randint(2, 6)
    lines = [style.line(" ".join(rng.sample(WORDS, words))) for _ in range(rng.randint(2, 6))]
    return stacked(lines, round(style.size * rng.uniform(0.15, 0.5)), rng.choice([0, 0, 0.5]))


def logo(rng: Random, size: int) -> Image.Image:
    style = TextStyle.random(rng, size)
    parts = [style.line(phrase(rng))]
    if rng.random() < 0.6:
        second = rng.choice(
            [style, replace(style, size=size // 2 + 4), TextStyle.random(rng, size // 2 + 4)]
        )
        parts.append(second.line(phrase(rng)))
    if rng.random() < 0.4:
        emblem = trimmed(effects.fitted(art.one(rng, "icons"), rng.randint(size, 2 * size)))
        parts.insert(rng.choice([0, len(parts)]), emblem)
    return stacked(parts, round(size * rng.uniform(-0.15, 0.15)), rng.choice([0.5, 0.5, 0.5, 0, 1]))


def alphabet(rng: Random, style: TextStyle, letters: str | None = None) -> list[Image.Image]:
    """Each glyph is tight at its sides, and all have one height and baseline."""
    style = replace(style, is_subpixel=False)
    drawn = [style.untrimmed(letter)[0] for letter in letters or rng.choice(ALPHABETS)]
    boxed = [(image, box) for image in drawn if (box := visible_box(image))]
    top, bottom = min(box[1] for _, box in boxed), max(box[3] for _, box in boxed)
    glyphs = [image.crop((box[0], top, box[2], bottom)) for image, box in boxed]
    for glyph in glyphs:
        glyph.info = {"glyphs": [visible_box(glyph)]}
    return glyphs
