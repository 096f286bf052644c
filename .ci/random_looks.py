"""Writes a data folder of random looks, which use the parts of Falagard that CEGUI's skins leave out.

    random_looks.py FOLDER [SEED]

`widgets.py` then draws its scheme, Random.scheme, with the real CEGUI and with atlasbox.
"""

import random
import sys
from pathlib import Path

from PIL import Image

LOOKS = 40
IMAGES = 16
CELL = 32
FRAME_PARTS = [
    "TopLeftCorner", "TopEdge", "TopRightCorner", "LeftEdge", "Background", "RightEdge",
    "BottomLeftCorner", "BottomEdge", "BottomRightCorner",
]  # fmt: skip
VERTICAL = ["Stretched", "Tiled", "TopAligned", "CentreAligned", "BottomAligned"]
HORIZONTAL = ["Stretched", "Tiled", "LeftAligned", "CentreAligned", "RightAligned"]

chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)


def maybe(text: str, probability: float = 0.5) -> str:
    return text if chance.random() < probability else ""


def image() -> str:
    return f"{chance.choice(['Plain', 'Scaled'])}/I{chance.randrange(IMAGES)}"


def colour() -> str:
    return f"{chance.choice([255, 255, 160]):02X}{chance.getrandbits(24) | 0x404040:06X}"


def colours() -> str:
    corners = " ".join(f'{corner}="{colour()}"' for corner in ["topLeft", "topRight", "bottomLeft", "bottomRight"])
    return chance.choice(["", "", f"<Colours {corners}/>", '<ColourRectProperty name="Tint"/>'])


def short_length(size: str, depth: int = 0) -> str:
    if depth < 2 and chance.random() < 0.25:
        operator, other = chance.choice([("Add", ""), ("Subtract", ""), ("Multiply", "0.5"), ("Divide", "3")])
        second = f'<AbsoluteDim value="{other}"/>' if other else short_length(size, depth + 1)
        return f'<OperatorDim op="{operator}">{short_length(size, depth + 1)}{second}</OperatorDim>'
    return chance.choice([
        f'<AbsoluteDim value="{chance.randint(-4, 20)}"/>',
        f'<UnifiedDim scale="0.{chance.randint(1, 20):02}" offset="{chance.randint(-2, 2)}" type="{size}"/>',
        f'<ImageDim name="{image()}" dimension="{chance.choice([size, "XOffset"])}"/>',
        f'<ImagePropertyDim name="Picture" dimension="{size}"/>',
        f'<FontDim type="{chance.choice(["LineSpacing", "Baseline"])}" padding="-6"/>',
        f'<PropertyDim name="Margin" type="{size}"/>',
        '<PropertyDim name="Number"/>',
    ])  # fmt: skip


def area() -> str:
    dimensions = ""
    for start, end, size in [("LeftEdge", "RightEdge", "Width"), ("TopEdge", "BottomEdge", "Height")]:
        whole = chance.choice([f'<UnifiedDim scale="1" type="{size}"/>', f'<WidgetDim dimension="{size}"/>'])
        far = f'<OperatorDim op="Subtract">{whole}{short_length(size)}</OperatorDim>'
        dimensions += f'<Dim type="{start}">{short_length(size)}</Dim><Dim type="{chance.choice([end, size])}">{far}</Dim>'
    return "<Area>" + chance.choice([dimensions] * 6 + ['<AreaProperty name="Inner"/>']) + "</Area>"


def formats(vertical_part: str = "", horizontal_part: str = "") -> str:
    vertical = f'<VertFormat {vertical_part} type="{chance.choice(VERTICAL)}"/>'
    horizontal = f'<HorzFormat {horizontal_part} type="{chance.choice(HORIZONTAL)}"/>'
    return maybe(vertical, 0.8) + maybe(horizontal, 0.8)


def section(name: str) -> str:
    parts = "".join(maybe(f'<Image component="{part}" name="{image()}"/>', 0.8) for part in FRAME_PARTS)
    edges = formats('component="LeftEdge"', 'component="TopEdge"')
    frame = f"<FrameComponent>{area()}{parts}{colours()}{chance.choice(['', edges, formats()])}</FrameComponent>"
    source = chance.choice([f'<Image name="{image()}"/>', '<ImageProperty name="Picture"/>'])
    picture = f"<ImageryComponent>{area()}{source}{colours()}{formats()}</ImageryComponent>"
    return f'<ImagerySection name="{name}">{colours()}{chance.choice([frame, picture, frame + picture])}</ImagerySection>'


def child(number: int) -> str:
    alignment = f'<VertAlignment type="{chance.choice(VERTICAL[2:])}"/><HorzAlignment type="{chance.choice(HORIZONTAL[2:])}"/>'
    properties = maybe('<Property name="Alpha" value="0.6"/>') + maybe('<Property name="ClippedByParent" value="false"/>')
    return f'<Child type="R/W{chance.randrange(number)}" nameSuffix="Part">{area()}{maybe(alignment)}{properties}</Child>'


def look(number: int) -> str:
    values = {
        "Tint": ("ColourRect", colour()),
        "Picture": ("Image", image()),
        "Margin": ("UDim", "{0.05,3}"),
        "Number": ("float", "7.5"),
        "Inner": ("URect", "{{0,5},{0.1,0},{1,-9},{0.9,2}}"),
        "Shown": ("bool", chance.choice(["true", "false"])),
    }
    text = "".join(f'<PropertyDefinition name="{name}" type="{kind}" initialValue="{value}"/>' for name, (kind, value) in values.items())
    if number and chance.random() < 0.3:
        text += '<PropertyLinkDefinition name="PartTint" type="ColourRect" widget="Part" targetProperty="Tint" initialValue="FFFF8040"/>'
        text += child(number)
    control = maybe('controlProperty="Shown"')
    upper = f'<Layer priority="{chance.randrange(3)}"><Section section="B" {control}>{colours()}</Section></Layer>'
    text += section("A") + section("B")
    text += f'<StateImagery name="Enabled">{upper}<Layer priority="1"><Section section="A"/></Layer></StateImagery>'
    if number and chance.random() < 0.15:
        return f'<WidgetLook name="R/W{number}" inherits="R/W{chance.randrange(number)}"><Property name="Shown" value="true"/></WidgetLook>'
    return f'<WidgetLook name="R/W{number}">{text}</WidgetLook>'


def imageset(name: str, scaling: str) -> str:
    lines = []
    for number in range(IMAGES):
        place = f'xPos="{number * CELL + 4}" yPos="4" width="{chance.randint(3, 24)}" height="{chance.randint(3, 24)}"'
        offset = maybe(f'xOffset="{chance.randint(-3, 3)}" yOffset="{chance.randint(-3, 3)}"', 0.3)
        lines.append(f'<Image name="I{number}" {place} {offset}/>\n')
    return f'<Imageset name="{name}" imagefile="art.png" version="2" {scaling}>\n{"".join(lines)}</Imageset>\n'


def main() -> None:
    folder = Path(sys.argv[1])
    mappings = "".join(
        f'<FalagardMapping windowType="R/W{n}" targetType="DefaultWindow" renderer="Core/Default" lookNFeel="R/W{n}"/>\n' for n in range(LOOKS)
    )
    loads = '<Imageset filename="Plain.imageset"/><Imageset filename="Scaled.imageset"/><LookNFeel filename="Random.looknfeel"/>'
    mode = chance.choice(["true", "vertical", "horizontal", "min", "max"])
    files = {
        "imagesets/Plain.imageset": imageset("Plain", ""),
        "imagesets/Scaled.imageset": imageset("Scaled", f'autoScaled="{mode}" nativeHorzRes="1024" nativeVertRes="768"'),
        "looknfeel/Random.looknfeel": '<Falagard version="7">\n' + "\n".join(map(look, range(LOOKS))) + "\n</Falagard>\n",
        "schemes/Random.scheme": f'<GUIScheme name="R" version="5">{loads}<WindowRendererSet filename="CEGUICoreWindowRendererSet"/>\n{mappings}</GUIScheme>\n',
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    blocks = Image.frombytes("RGB", (IMAGES * 4, 4), chance.randbytes(IMAGES * 48))
    blocks.resize((IMAGES * CELL, CELL), Image.Resampling.NEAREST).convert("RGBA").save(folder / "imagesets/art.png")


main()
