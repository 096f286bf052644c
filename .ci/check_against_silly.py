"""`check` warns of exactly the textures that the real SILLY refuses or garbles."""

import io
import itertools
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from common import run

SIDE = 8
IMAGESET = (
    '<Imageset version="2" name="Set" imagefile="texture">'
    f'<Image name="all" xPos="0" yPos="0" width="{SIDE}" height="{SIDE}"/></Imageset>'
)
# Two JPEG decoders round differently.
TOLERANCE = 8
# For each of Adam7's passes: its first column and row, and the steps between them.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
RANDOM = np.random.default_rng(1)

Textures = Iterator[tuple[str, bytes]]


def png(colour_type: int, depth: int, has_trns: bool, is_interlaced: bool) -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    pixel_bits = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type] * depth
    rows = b""
    for x, y, across, down in ADAM7 if is_interlaced else [(0, 0, 1, 1)]:
        length = (len(range(x, SIDE, across)) * pixel_bits + 7) // 8
        rows += b"".join(b"\0" + RANDOM.bytes(length) for _ in range(y, SIDE, down))
    chunks = [chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, depth, colour_type, 0, 0, is_interlaced))]
    if colour_type == 3:
        chunks.append(chunk(b"PLTE", RANDOM.bytes(3 << depth)))
    if has_trns:
        chunks.append(chunk(b"tRNS", bytes(6 if colour_type == 2 else 2)))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def pngs() -> Textures:
    depths = {0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16]}
    for colour_type, has_trns, is_interlaced in itertools.product(depths, [False, True], [False, True]):
        for depth in depths[colour_type] if colour_type < 4 or not has_trns else []:
            kind = f"PNG, {colour_type=} {depth=} {has_trns=} {is_interlaced=}"
            yield kind, png(colour_type, depth, has_trns, is_interlaced)


def tga(image_type: int, depth: int, descriptor: int, extra: str) -> bytes:
    has_palette = image_type in (1, 9) or extra == "palette"
    comment = b"words" if extra == "comment" else b""
    palette_fields = (0, 256, 24) if has_palette else (0, 0, 0)
    size_fields = (SIDE, SIDE, depth, descriptor)
    header = struct.pack("<BBBHHB4xHHBB", len(comment), has_palette, image_type, *palette_fields, *size_fields)
    pixel = (depth + 7) // 8
    if image_type < 8:
        pixels = RANDOM.bytes(SIDE * SIDE * pixel)
    else:
        # A run of three and five single pixels, in each row.
        pixels = b"".join(b"\x82" + RANDOM.bytes(pixel) + b"\x04" + RANDOM.bytes(5 * pixel) for _ in range(SIDE))
    return header + comment + (RANDOM.bytes(3 * 256) if has_palette else b"") + pixels


def tgas() -> Textures:
    kinds = [(1, 8, 0), (3, 8, 0), (2, 15, 0), (2, 16, 0), (2, 16, 1), (2, 24, 0), (2, 32, 0), (2, 32, 8)]
    variants = itertools.product(kinds, [0, 8], [0x00, 0x10, 0x20, 0x30], ["nothing", "comment", "palette"])
    for (image_type, depth, alpha_bits), compression, corner, extra in variants:
        kind = f"TGA, {image_type=} {compression=} {depth=} {alpha_bits=} {corner=:#x} {extra=}"
        yield kind, tga(image_type + compression, depth, corner | alpha_bits, extra)


def saved_by_pillow() -> Textures:
    picture = Image.frombytes("RGB", (SIDE, SIDE), RANDOM.bytes(3 * SIDE * SIDE))
    for mode, progressive, keep_rgb in itertools.product(["L", "RGB", "CMYK"], [False, True], [False, True]):
        file = io.BytesIO()
        picture.convert(mode).save(file, "JPEG", progressive=progressive, keep_rgb=keep_rgb, subsampling=0)
        yield f"JPEG, {mode=} {progressive=} {keep_rgb=}", file.getvalue()
    for name in ["BMP", "GIF", "WEBP", "DDS"]:
        file = io.BytesIO()
        picture.save(file, name)
        yield name, file.getvalue()


def fate_in_silly(folder: Path) -> str:
    """What SILLY does with the texture, beside the pixels that atlasbox shows."""
    loaded = subprocess.run(["silly_probe", folder / "texture"], capture_output=True, check=False)
    if loaded.returncode != 0:
        return "refuses"
    run("atlasbox", "extract", "a.imageset", "-o", ".", "--force", cwd=folder)
    ours = np.array(Image.open(folder / "all.png"), int)
    theirs = np.frombuffer(loaded.stdout, np.uint8).reshape(SIDE, SIDE, 4)
    readings = {
        "nothing": ours,
        "loads upside down": ours[::-1],
        "loads mirrored": ours[:, ::-1],
        "loads mirrored and upside down": ours[::-1, ::-1],
    }
    return next((fate for fate, pixels in readings.items() if abs(pixels - theirs).max() <= TOLERANCE), "garbles")


def main(folder: Path) -> None:
    (folder / "a.imageset").write_text(IMAGESET)
    textures, wrong = [*pngs(), *tgas(), *saved_by_pillow()], []
    for kind, texture in textures:
        (folder / "texture").write_bytes(texture)
        fate, printed = fate_in_silly(folder), run("atlasbox", "check", "a.imageset", cwd=folder)
        if not (printed == "" if fate == "nothing" else f"SILLY, {fate}." in printed):
            wrong.append(f"{kind}: SILLY {fate}, and check says {printed!r}")
    assert not wrong, "\n".join(wrong)
    print(f"check agrees with SILLY on {len(textures)} kinds of texture")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
