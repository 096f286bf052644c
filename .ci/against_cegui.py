"""The real CEGUI loads what atlasbox writes, and finds the same rectangles and offsets."""

import shutil
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

from common import CORPUS, as_cegui_loads, check_schema, images, numbers_by_name, run


def as_written(root):
    """Read with no help from atlasbox, and with every offset that the author meant."""
    keys = ("xpos", "ypos", "width", "height", "xoffset", "yoffset")
    tags = [{key.lower(): value for key, value in tag.items()} for tag in root.iter("Image")]
    return {tag["name"]: [int(float(tag.get(key, 0))) for key in keys] for tag in reversed(tags)}


def check_detected(folder):
    texture = shutil.copy("assets/sample.png", folder)
    run("atlasbox", "detect", texture, "-o", folder / "sample.imageset")
    check_schema(folder / "sample.imageset")
    assert as_cegui_loads(folder / "sample.imageset") == numbers_by_name(images("detect", texture))


def check_packed(folder):
    """From an atlas with turned and trimmed frames, and then with a picture added."""
    packed = folder / "packed.imageset"
    atlas = CORPUS.parent / "atlases/packed/cocos2d+cocos2d-js-tests/gameobjects.plist"
    run("atlasbox", "pack", atlas, "--trim", "--extrude", "1", "--power-of-two", "-o", packed)
    run("atlasbox", "add", packed, "assets/sample.png")
    check_schema(packed)
    loaded = as_cegui_loads(packed)
    assert loaded == numbers_by_name(images("convert", packed))
    assert len(loaded) == len(images("convert", atlas)) + 1


def check_converted(original, folder):
    root = ET.parse(original).getroot()
    imagefile = root.get("imagefile") or root.get("Imagefile")
    if imagefile.endswith(".svg"):
        return False
    # CEGUI wants the texture exactly where the file says, and its pixels don't matter here.
    (folder / imagefile).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy("assets/sample.png", folder / imagefile)
    converted = folder / "converted.imageset"
    run("atlasbox", "convert", original, "--cegui", "0.8", "-o", converted, "--force")
    loaded = as_cegui_loads(converted)
    assert loaded == as_written(root) == numbers_by_name(images("convert", converted)), original
    check_schema(converted)
    return True


with tempfile.TemporaryDirectory() as folder:
    check_detected(Path(folder))
    check_packed(Path(folder))
    count = sum(check_converted(path, Path(folder)) for path in sorted(CORPUS.rglob("*.imageset")))
    assert count > 20
    print(f"CEGUI agrees on the sample, a packed set and {count} converted sets")
