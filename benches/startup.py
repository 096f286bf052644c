"""From launch to boxes on screen, beside decoding the PNG alone and opening an empty window.

It takes the program's path, and needs an X screen of 1280x800.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

SIDE = 4096
BOX = (255, 48, 48)
BUTTON = (52, 112, 214)


def until_shown(command: list[str], colour: tuple[int, int, int]) -> float:
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        with subprocess.Popen(command, env={**os.environ, "ATLASBOX_HOME": home}) as editor:
            while True:
                seen = time.perf_counter()
                pixels = ImageGrab.grab((520, 250, 760, 500)).convert("RGB").getcolors(1 << 16)
                if any(found == colour for _, found in pixels or []) or editor.poll() is not None:
                    editor.kill()
                    time.sleep(0.3)
                    return seen - start
                time.sleep(0.02)


def until_done(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main(program: str, texture: str) -> None:
    sample = np.array(Image.open("assets/sample.png"))
    tiled = np.tile(sample, (SIDE // sample.shape[0] + 1, SIDE // sample.shape[1] + 1, 1))
    Image.fromarray(tiled[:SIDE, :SIDE]).save(texture)
    # With an area of one pixel, decoding is all that is left to do.
    decode = [program, "detect", texture, "--method", "merge", "--area", "0,0,1,1"]
    decoding = min(until_done(decode) for _ in range(5))
    empty = min(until_shown([program], BUTTON) for _ in range(5))
    boxed = min(until_shown([program, texture], BOX) for _ in range(5))
    print(f"decoding {decoding:.2f} s, an empty window {empty:.2f} s, boxes {boxed:.2f} s")
    print(f"ratio {boxed / max(decoding, empty):.2f} (goal: at most 1.2)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], str(Path(folder, "sheet.png")))
