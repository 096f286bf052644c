"""Has `atlasbox skin` write skins, and the schemas, `check` and the real CEGUI judge them.

It needs a display, since CEGUI also draws them to be compared with `atlasbox render`.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from common import SCHEMA, run

# Each with its size.
STRETCHED = {
    "ButtonNormal": (60, 28), "ButtonHover": (60, 28), "ButtonPushed": (60, 28),
    "Window": (60, 60), "Titlebar": (60, 24), "TitlebarInactive": (60, 24), "Panel": (40, 40),
    "Editbox": (60, 28), "Selection": (20, 20), "ProgressBar": (60, 24), "ProgressFill": (60, 20),
    "Slider": (60, 18), "VerticalScrollbar": (20, 60), "VerticalThumb": (20, 30),
    "HorizontalScrollbar": (60, 20), "HorizontalThumb": (30, 20), "Listbox": (50, 50),
    "Tooltip": (40, 24),
}  # fmt: skip
ICONS = [
    "Checkbox", "CheckboxChecked", "RadioButton", "RadioButtonChecked", "CloseButton", "SliderThumb",
    "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Cursor",
]  # fmt: skip
EVERYTHING = STRETCHED | dict.fromkeys(ICONS, (18, 18))
# These need stand-ins for a title bar, a close button, a mark and scrollbars.
LEAST = {name: EVERYTHING[name] for name in ["Window", "Checkbox", "Listbox", "Editbox"]}
PARTS = [
    ["TopLeft", "Top", "TopRight"],
    ["Left", "Centre", "Right"],
    ["BottomLeft", "Bottom", "BottomRight"],
]
BORDER, CELL = 6, 64


def write_set(folder: Path, sizes: dict[str, tuple[int, int]], is_sliced: bool) -> Path:
    for name in ["imagesets", "looknfeel", "schemes"]:
        (folder / name).mkdir(parents=True, exist_ok=True)
    texture, boxes = Image.new("RGBA", (CELL * len(sizes), CELL)), []
    for number, (name, (width, height)) in enumerate(sizes.items()):
        x, fill = number * CELL + 1, (40 + 53 * number % 200, 90 * number % 256, 200)
        corners = (x, 1, x + width - 1, height)
        ImageDraw.Draw(texture).rounded_rectangle(corners, 5, fill, "black", 2)
        if not is_sliced or name in ICONS:
            boxes.append((name, x, 1, width, height))
            continue
        xs = [x, x + BORDER, x + width - BORDER, x + width]
        ys = [1, 1 + BORDER, 1 + height - BORDER, 1 + height]
        for row, parts in enumerate(PARTS):
            for at, part in enumerate(parts):
                size = (xs[at + 1] - xs[at], ys[row + 1] - ys[row])
                boxes.append((name + part, xs[at], ys[row], *size))
    texture.save(folder / "imagesets/Menu.png")
    line = '<Image name="{}" xPos="{}" yPos="{}" width="{}" height="{}" />\n'
    images = "".join(line.format(*box) for box in boxes)
    path = folder / "imagesets/Menu.imageset"
    path.write_text(f'<Imageset name="Menu" imagefile="Menu.png" version="2">\n{images}</Imageset>')
    return path


def write_skin(imageset: Path, schemas: Path) -> None:
    folder = imageset.parent.parent
    run("atlasbox", "skin", imageset)
    run("xmllint", "--noout", "--schema", schemas / "Falagard.xsd", *folder.glob("looknfeel/*"))
    run("xmllint", "--noout", "--schema", schemas / "GUIScheme.xsd", *folder.glob("schemes/*"))
    report = run("atlasbox", "check", folder)
    assert "looknfeel:" not in report and "scheme:" not in report, report


def click(folder: Path, types: int) -> None:
    fonts = SCHEMA.parent.parent / "fonts"
    lines = run("cegui_clicks", folder, "Menu", fonts, cwd=folder).splitlines()
    assert len(lines) == types and all(it.startswith("works") for it in lines), "\n".join(lines)


def main(scratch: Path) -> None:
    for is_sliced in [False, True]:
        folder = scratch / f"0.8 {is_sliced}"
        write_skin(write_set(folder, LEAST, is_sliced), SCHEMA.parent)
        click(folder, 17)
        # The stand-ins give way when the skin is written again.
        write_skin(write_set(folder, EVERYTHING, is_sliced), SCHEMA.parent)
        click(folder, 25)

        folder = scratch / f"at once {is_sliced}"
        write_skin(write_set(folder, EVERYTHING, is_sliced), SCHEMA.parent)
        click(folder, 25)
        compare = [sys.executable, "../shared/tools/widgets.py", "atlasbox", folder, "Menu.scheme"]
        print(run(*compare), end="")

        for sizes in [LEAST, EVERYTHING]:
            old = write_set(scratch / f"0.7 {is_sliced} {len(sizes)}", sizes, is_sliced)
            run("atlasbox", "convert", old, "--cegui", "0.7", "-o", old, "--force")
            write_skin(old, Path("../shared/schemas-0.7"))
    print("CEGUI loads, draws and clicks every widget of the written skins")


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
