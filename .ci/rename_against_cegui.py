"""Renames every image of a skin, its set and a font's set, and has CEGUI load and draw the result."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from common import SCHEMA, images, run

SKIN = "imagesets/TaharezLook.imageset"
LAYOUT = "TaharezLookOverview.layout"
GLYPHS = "imagesets/FairChar.imageset"


def load(folder: Path) -> list[str] | None:
    """What the game's windows show, or None if CEGUI fails or logs an error."""
    command = ["cegui_game", str(folder), "TaharezLook.scheme", "FairChar-30.font", LAYOUT]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
    rows = [line.split("\t", 1) for line in done.stdout.splitlines()]
    if done.returncode != 0 or any(row[0] != "image" for row in rows):
        return None
    return [name for _, name in rows]


def dangling_links(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not Path(folder, name).exists()]


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rename_all(
    folder: Path, names: list[tuple[str, str]], sets: list[str], glyph: list[str]
) -> None:
    for old, new in names:
        run("atlasbox", "rename", folder / SKIN, old, new)
    run("atlasbox", "rename", folder / GLYPHS, *glyph)
    for imageset, name in zip([SKIN, GLYPHS], sets):
        run("atlasbox", "rename", folder / imageset, "--set", name)


def main(folder: Path) -> None:
    shutil.copytree(SCHEMA.parent.parent, folder, ignore=dangling_links)
    # Debian's CEGUI has no regular expressions, which a spinner needs.
    layout = folder / "layouts" / LAYOUT
    layout.write_bytes(layout.read_bytes().replace(b"Look/Spinner", b"Look/Editbox"))
    original, shown = contents(folder), load(folder)
    assert shown, "CEGUI can't load its own folder"
    names = [
        (image["name"], f"New & {image['name']}") for image in images("convert", folder / SKIN)
    ]

    rename_all(folder, names, ["Dark", "Pixels"], ["A", "CapitalA"])
    assert load(folder) == [name.replace("TaharezLook/", "Dark/New & ") for name in shown]
    run("atlasbox", "check", folder)

    # The probe must notice a reference that was left behind.
    looknfeel = folder / "looknfeel/TaharezLook.looknfeel"
    renamed = looknfeel.read_bytes()
    looknfeel.write_bytes(
        renamed.replace(b"Dark/New &amp; ButtonLeftNormal", b"TaharezLook/ButtonLeftNormal", 1)
    )
    assert load(folder) is None
    looknfeel.write_bytes(renamed)

    rename_all(
        folder, [(new, old) for old, new in names], ["TaharezLook", "FairChar"], ["CapitalA", "A"]
    )
    assert contents(folder) == original
    print(
        f"CEGUI finds every image after {len(names) + 3} renames, and renaming back gives the same bytes"
    )


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch) / "data")
