"""Drags, types, kills and saves in the real window. Run it under Xvfb."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from common import as_cegui_loads, check_schema, images, numbers_by_name, run

# For other scripts xdotool remaps a key for a moment, which a busy window misses.
NAME = "Sword & <Shield>"


def wait_for(what, find):
    deadline = time.monotonic() + 90
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


def screen():
    return np.array(ImageGrab.grab().convert("RGB"))


def act(*words):
    """Does one thing with xdotool, and waits until the window is still."""
    run("xdotool", *words)

    def is_still():
        before = screen()
        time.sleep(0.5)
        return (screen() == before).all()

    wait_for("the window to rest", is_still)


def window_titled(title):
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return wait_for(title, lambda: subprocess.run(search, capture_output=True, text=True).stdout.strip())


def start(folder, title, *arguments):
    environment = {**os.environ, "ATLASBOX_HOME": str(folder)}
    editors.append(subprocess.Popen(["atlasbox", *arguments], cwd=folder, env=environment))
    window = window_titled(title)
    act("windowmove", window, 0, 0, "windowfocus", window)
    return editors[-1]


def texture_corner(boxes):
    """Where the texture's corner is on the screen at 100%, from the red outlines."""
    rows, columns = wait_for("red boxes", lambda: list(zip(*np.argwhere((screen() == (255, 48, 48)).all(2)))))
    return min(columns) - min(box[0] for box in boxes), min(rows) - min(box[1] for box in boxes)


def main(folder):
    editor = start(folder, "^sample.imageset", "--sample")
    expected = numbers_by_name(images("detect", folder / "sample.png"))
    act("key", "ctrl+1", "key", "s")
    left, top = texture_corner(expected.values())
    x, y, width, height, *offset = expected.pop("image_001")
    x_on_screen, y_on_screen = left + x + width // 2, top + y + height // 2
    act("mousemove", x_on_screen, y_on_screen, "mousedown", 1)
    act("mousemove", x_on_screen + 23, y_on_screen + 17)
    act("mouseup", 1)
    act("key", "F2")
    act("type", "--delay", 150, NAME)
    act("key", "Return")
    expected[NAME] = [x + 23, y + 17, width, height, *offset]

    wait_for("a recovery file", lambda: any("Shield" in path.read_text("utf-8") for path in folder.glob("recovery/*.json")))
    editor.kill()
    editor.wait()
    editor = start(folder, "^atlasbox$")
    wait_for("the offer to restore", lambda: (screen()[200:600, 640:] == (52, 112, 214)).all(2).any())
    act("key", "Return")
    window_titled(r"^sample.imageset\*")

    # There is no file dialog here, so the editor asks for a path.
    act("key", "ctrl+s")
    act("type", "Mine")
    act("key", "Return")
    window_titled("^Mine.imageset - ")
    run("xdotool", "key", "ctrl+q")
    assert editor.wait(60) == 0 and not list(folder.glob("recovery/*"))
    check_schema(folder / "Mine.imageset")
    assert as_cegui_loads(folder / "Mine.imageset") == expected
    print(f"CEGUI loads the {len(expected)} images that were edited, recovered and saved")


def paste_faint_colours(folder: Path) -> None:
    """egui rounds them, so they have to come from the system's clipboard."""
    faint = np.random.default_rng(1).integers(1, (256, 256, 256, 20), (8, 8, 4), np.uint8)
    Image.fromarray(faint).save(folder / "faint.png")
    Image.new("RGBA", (32, 32)).save(folder / "empty.png")
    (folder / "Empty.imageset").write_text('<Imageset version="2" name="Empty" imagefile="empty.png"/>')
    start(folder, "^Empty.imageset", "Empty.imageset")
    copy = ["xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", "faint.png"]
    editors.append(subprocess.Popen(copy, cwd=folder, stderr=subprocess.DEVNULL))
    offered = ["xclip", "-o", "-selection", "clipboard", "-t", "TARGETS"]
    wait_for("the clipboard", lambda: b"png" in subprocess.run(offered, capture_output=True, check=False).stdout)
    act("key", "ctrl+v")
    window_titled(r"^Empty.imageset\*")
    act("key", "ctrl+s")
    wait_for("the pasted image", lambda: images("convert", folder / "Empty.imageset"))
    run("atlasbox", "extract", folder / "Empty.imageset", "-o", folder / "pasted")
    assert (np.array(Image.open(next((folder / "pasted").iterdir()))) == faint).all()
    print("a pasted picture keeps its exact colours")


editors = []
with tempfile.TemporaryDirectory() as home:
    try:
        main(Path(home))
        paste_faint_colours(Path(home))
    finally:
        for process in editors:
            process.kill()
