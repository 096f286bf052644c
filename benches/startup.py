"""From launch to boxes on screen, beside decoding the PNG alone and opening an empty window.

It takes the program's path, and needs an X screen of 1280x800 that stays up between windows.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab

SIDE = 4096
ROW = 256
BOX = (255, 48, 48)
BUTTON = (52, 112, 214)
MIDDLE = (520, 250, 760, 500)


def sheet_of_icons(program: str) -> Image.Image:
    """The sample's icons at random sizes and angles. Copies would decode far too quickly."""
    sample = Image.open("assets/sample.png")
    found = subprocess.check_output([program, "detect", "assets/sample.png", "--format", "json"])
    icons = [
        sample.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))
        for box in json.loads(found)["images"]
    ]
    sheet, dice = Image.new("RGBA", (SIDE, SIDE)), random.Random(1)
    for y in range(0, SIDE, ROW):
        x = 0
        while x <= SIDE - ROW:
            icon = dice.choice(icons).rotate(dice.uniform(-9, 9), expand=True)
            scale = dice.uniform(0.6, 0.95) * ROW / max(icon.size)
            icon = icon.resize((round(icon.width * scale), round(icon.height * scale)))
            sheet.paste(icon, (x, y))
            x += icon.width + 4
    return sheet


def until_shown(command: list[str], colour: tuple[int, int, int], method: str = "smart") -> float:
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.json").write_text(json.dumps({"version": 1, "method": method}))
        start = time.perf_counter()
        with subprocess.Popen(command, env={**os.environ, "ATLASBOX_HOME": home}) as editor:
            while editor.poll() is None:
                seen = time.perf_counter()
                colours = ImageGrab.grab(MIDDLE).convert("RGB").getcolors(1 << 16) or []
                if any(found == colour for _, found in colours):
                    editor.kill()
                    # So that the next run doesn't see this window.
                    time.sleep(0.3)
                    return seen - start
                time.sleep(0.02)
    sys.exit("the editor ended before it showed anything")


def until_done(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main(program: str, texture: str) -> None:
    sheet_of_icons(program).save(texture)
    # With an area of one pixel, decoding is all that is left to do.
    decode = [program, "detect", texture, "--method", "merge", "--area", "0,0,1,1"]
    decoding = min(until_done(decode) for _ in range(5))
    empty = min(until_shown([program], BUTTON) for _ in range(5))
    print(f"decoding {decoding:.2f} s, an empty window {empty:.2f} s")
    for method in ["merge", "smart"]:
        boxed = min(until_shown([program, texture], BOX, method) for _ in range(5))
        print(f"{method}: {boxed:.2f} s, ratio {boxed / max(decoding, empty):.2f} (at most 1.2)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], str(Path(folder, "sheet.png")))
