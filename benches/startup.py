"""From launch to boxes on screen, beside decoding the PNG alone and opening an empty window.

It takes the program's path, and needs Xvfb and Pillow.
"""

import json
import mmap
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

SIDE = 4096
ROW = 256
BOX = (255, 48, 48)
BUTTON = (52, 112, 214)
WIDTH, HEIGHT = 1280, 800
MIDDLE_COLUMNS, MIDDLE_ROWS = range(520, 760), range(250, 500)
ROUNDS = 9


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


class Screen:
    """Xvfb's pixels, read from its memory. Screenshots would take time from the editor."""

    def __init__(self, folder: Path) -> None:
        size = f"{WIDTH}x{HEIGHT}x24"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", size, "-fbdir", folder],
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.server.stdout
        self.display = f":{self.server.stdout.readline().strip()}"
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def shows(self, colour: tuple[int, int, int]) -> bool:
        # The file ends with the pixels, as blue, green, red and a spare byte.
        corner = len(self.memory) - 4 * WIDTH * HEIGHT + 4 * MIDDLE_COLUMNS.start
        wanted = bytes(reversed(colour))
        for y in MIDDLE_ROWS:
            start = corner + 4 * WIDTH * y
            end = start + 4 * len(MIDDLE_COLUMNS)
            found = self.memory.find(wanted, start, end)
            # The same bytes may also run across two pixels.
            while found >= 0 and (found - start) % 4:
                found = self.memory.find(wanted, found + 1, end)
            if found >= 0:
                return True
        return False

    def until_shown(self, command: list[str], colour: tuple[int, int, int], method: str) -> float:
        with tempfile.TemporaryDirectory() as home:
            Path(home, "settings.json").write_text(json.dumps({"version": 1, "method": method}))
            environment = {**os.environ, "ATLASBOX_HOME": home, "DISPLAY": self.display}
            start = time.perf_counter()
            with subprocess.Popen(command, env=environment) as editor:
                while not self.shows(colour):
                    if editor.poll() is not None:
                        sys.exit("the editor ended before it showed anything")
                    time.sleep(0.004)
                seconds = time.perf_counter() - start
                editor.kill()
        while self.shows(colour):
            time.sleep(0.01)
        return seconds


def until_done(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main(program: str, folder: Path, screen: Screen) -> None:
    texture, imageset = str(folder / "sheet.png"), str(folder / "sets" / "boxed.imageset")
    sheet_of_icons(program).save(texture)
    # In a folder of its own, so that opening the texture doesn't find it.
    Path(imageset).parent.mkdir()
    until_done([program, "detect", texture, "-o", imageset])
    # With an area of one pixel, decoding is all that is left to do.
    decode = [program, "detect", texture, "--method", "merge", "--area", "0,0,1,1"]
    runs: dict[str, Callable[[], float]] = {
        "decoding": lambda: until_done(decode),
        "empty": lambda: screen.until_shown([program], BUTTON, "smart"),
        "no detection": lambda: screen.until_shown([program, imageset], BOX, "smart"),
        "merge": lambda: screen.until_shown([program, texture], BOX, "merge"),
        "smart": lambda: screen.until_shown([program, texture], BOX, "smart"),
    }
    # In turn, so that each has the same chance of a quiet moment.
    rounds = [{name: run() for name, run in runs.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in runs}
    decoding, empty = best.pop("decoding"), best.pop("empty")
    print(f"decoding {decoding:.3f} s, an empty window {empty:.3f} s")
    for name, seconds in best.items():
        print(f"{name}: {seconds:.3f} s")
    print(f"smart / no detection: {best['smart'] / best['no detection']:.2f} (at most 1.3)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        xvfb = Screen(Path(temporary))
        try:
            main(sys.argv[1], Path(temporary), xvfb)
        finally:
            xvfb.server.terminate()
            xvfb.server.wait()
