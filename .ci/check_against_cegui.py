"""`atlasbox check` reports an error exactly when the real CEGUI refuses or misreads a file."""

import codecs
import html
import math
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from common import SCHEMA

COMBINATIONS = 400
NUMBERS = ("xPos", "yPos", "width", "height", "xOffset", "yOffset")
# In the order of CEGUI's AutoScaledMode.
MODES = ("false", "vertical", "horizontal", "min", "max", "true")


@dataclass(frozen=True)
class Change:
    """Sets an attribute of the set or the image (None removes it), or a part of the file."""

    place: str
    key: str
    value: str | None


@dataclass(frozen=True)
class Variant:
    """A good file, until it is changed."""

    root: dict[str, str]
    image: dict[str, str]
    parts: dict[str, str]

    def changed(self, change: Change) -> "Variant":
        old = {"root": self.root, "image": self.image, "parts": self.parts}[change.place]
        new = {**old, change.key: change.value}
        return replace(self, **{change.place: {k: v for k, v in new.items() if v is not None}})

    def part(self, name: str) -> str:
        return self.parts.get(name, "")

    def text(self) -> str:
        root, image = (
            " ".join(f'{key}="{value}"' for key, value in tag.items())
            for tag in (self.root, self.image)
        )
        return (
            f"{self.part('mark')}{self.part('before')}<Imageset {root}>\n"
            f"<Image {image}{self.part('tag')}/>\n{self.part('inside')}\n"
            f"</Imageset>{self.part('after')}"
        )

    def encoded(self) -> bytes:
        return self.text().encode(self.part("encoding") or "utf-8", "xmlcharrefreplace")


GOOD = Variant(
    root={"version": "2", "name": "s", "imagefile": "t.png"},
    image={"name": "a", "xPos": "1", "yPos": "2", "width": "3", "height": "4"},
    parts={},
)


def declaring(label: str) -> str:
    return f'<?xml version="1.0" encoding="{label}"?>'


# fmt: off
INTEGERS = ["5", "", " 1", "1 ", "+1", "-0", "-3", "01", "0x10", "1e1", "1.", "1.5", "1,5", "1px",
            "99999999999", "&#10;1", "&#49;", "\uff11"]
RESOLUTIONS = ["800", "", " 800", "800 ", "800.0", "800.5", "8e2", "+800", "0", "800px", ".5", "5.",
               "inf", "nan", "1e50", "1000000"]
SCALINGS = [*MODES, "True", "TRUE", "False", "Vertical", " true", "yes", "1", "0", ""]
LABELS = ["UTF-8", "utf-8", "utf8", "UTF-16", "UTF-16LE", "UTF-16BE", "ISO-8859-1", "latin1",
          "us-ascii", "windows-1252", "GB2312", "nonsense", ""]
CHOICES: dict[tuple[str, str], list[str]] = {
    **{("image", key): INTEGERS for key in ("xPos", "height", "yOffset")},
    **{(place, key): RESOLUTIONS
       for place in ("root", "image") for key in ("nativeHorzRes", "nativeVertRes")},
    **{(place, "autoScaled"): SCALINGS for place in ("root", "image")},
    ("root", "version"): ["1", "2.0", " 2", ""],
    ("root", "name"): ["", "My Skin"],
    ("root", "imagefile"): [""],
    ("root", "resourceGroup"): [""],
    ("image", "name"): ["", "a b", "a/b", "é", "按钮", "a<b", "a>b", "a&b", "a&amp;b", "a" * 200],
    ("image", "type"): ["BasicImage", "", "BitmapImage"],
    ("image", "XOffset"): ["7"],
    ("image", "note"): ["x", "&#1;", "\x02", "&nbsp;", "'"],
    ("parts", "tag"): [' x:y="1"', ' 1x="1"', 'y="1"', " y", " y=1", ' xPos="1"', "\n", " y = '1'"],
    ("parts", "mark"): ["\ufeff", "\ufeff\ufeff"],
    ("parts", "encoding"): ["utf-16-le", "utf-16-be", "latin-1", "gbk"],
    ("parts", "before"): [
        *map(declaring, LABELS), '<?xml version="1.0"?>', '<?xml version="1.1"?>', "<?xml?>",
        '<?xml encoding="UTF-8"?>', '<?XML version="1.0"?>', '\n<?xml version="1.0"?>',
        '<?xml version="1.0" standalone="yes"?>', '<?xml version="1.0" standalone="maybe"?>',
        '<?xml version="1.0" standalone="yes" encoding="UTF-8"?>',
        '<?xml version="1.0"encoding="UTF-8"?>', '<!-- c --><?xml version="1.0"?>',
        "<!DOCTYPE Imageset>", "<!-- c -->", "x", "\n", "<![CDATA[x]]>",
    ],
    ("parts", "inside"): [
        '<Image name="b"/>', '<Image name="a"/>', '<image name="b"/>', '<IMAGE name="b"/>',
        "<Image/>", '<Image name="b"></Image>', '<Image name="b"><Image name="c"/></Image>',
        '<G><Image name="b"/></G>', "<Foo/>", "<Foo>", "</Foo>", "<a:b/>", "<1a/>",
        '<Foo a="1"b="2"/>', "text", "a & b", "&foo;", "&amp;", "&#1;", "]]>", "<![CDATA[x]]>",
        "<?pi x?>", '<?xml version="1.0"?>', "<!---->", "<!-- a --->", "<!------ a ------>",
        "<!-- é -->", "<!-- \x01 -->", "\x01", "<!DOCTYPE a>", "\ufeff",
    ],
    ("parts", "after"): ["\n", "\r\n", "xyz", "\0", "\x1a", "<!-- c -->", "&amp;", "<Foo/>"],
}
# fmt: on
CHANGES = [
    *(Change(place, key, value) for (place, key), values in CHOICES.items() for value in values),
    *(Change("root", key, None) for key in GOOD.root),
    *(Change("image", key, None) for key in GOOD.image),
]


def loses_a_value(variant: Variant, row: list[str]) -> bool:
    """`row` is what the probe printed for the variant's first image."""
    for key, read in zip(NUMBERS, row[1:7], strict=True):
        for written, value in variant.image.items():
            is_plain = written.lower() == key.lower() and re.fullmatch(r"[+-]?\d+", value)
            if is_plain and int(value) != int(read):
                return True
    # Only a byte order mark shows for certain which characters were meant.
    name = html.unescape(variant.image.get("name", ""))
    if variant.encoded().startswith(codecs.BOM_UTF8) and row[0].partition("/")[2] != name:
        return True
    word = variant.image.get("autoScaled", variant.root.get("autoScaled", "")).strip().lower()
    meant = {"": "false", "0": "false", "1": "true", "yes": "true"}.get(word, word)
    return MODES[int(row[7])] != meant


def fault_in_cegui(variant: Variant, file: Path) -> str | None:
    command = ["cegui_probe", ".", file.name, str(SCHEMA.parent)]
    done = subprocess.run(command, cwd=file.parent, capture_output=True, check=False)
    if done.returncode != 0:
        return "refuses it"
    rows = [line.split("\t") for line in done.stdout.decode().splitlines()]
    if len(rows) != len(re.findall(r"<image\b", variant.text(), re.IGNORECASE)):
        return "drops an image"
    if any(not math.isfinite(float(size)) for row in rows for size in row[8:]):
        return "gets a size that is no number"
    others = ("b", "c", "") if variant.image.get("name") else ("b", "c")
    first = next(row for row in rows if row[0].partition("/")[2] not in others)
    return "drops a value" if loses_a_value(variant, first) else None


def judge(changes: list[Change], file: Path) -> tuple[bool, bool]:
    """Whether CEGUI takes the changed file as it is meant, and whether atlasbox agrees."""
    variant = GOOD
    for change in changes:
        variant = variant.changed(change)
    file.write_bytes(variant.encoded())
    fault = fault_in_cegui(variant, file)
    done = subprocess.run(["atlasbox", "check", file], capture_output=True, check=False)
    agrees = done.returncode == (1 if fault else 0)
    if not agrees:
        print(f"CEGUI {fault or 'loads it'}: {changes}\n  {(done.stdout + done.stderr).decode()}")
    return fault is None, agrees


def main() -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "set.imageset")
        shutil.copy("assets/sample.png", file.with_name("t.png"))
        results = [judge([change], file) for change in CHANGES]
        # One fault hides any other, so combinations are mostly of what is harmless alone.
        harmless = [change for change, (loads, _) in zip(CHANGES, results, strict=True) if loads]
        for _ in range(COMBINATIONS):
            changes = [*chance.sample(harmless, chance.randint(1, 4)), chance.choice(CHANGES)]
            results.append(judge(changes, file))
        for label in LABELS:
            for encoding in ["utf-8", *CHOICES["parts", "encoding"]]:
                for mark in ("", "\ufeff"):
                    parts = {"mark": mark, "before": declaring(label), "encoding": encoding}
                    changes = [Change("parts", key, value) for key, value in parts.items()]
                    results.append(judge([*changes, Change("image", "name", "é")], file))
    loaded, agreed = (sum(column) for column in zip(*results, strict=True))
    print(f"CEGUI takes {loaded} of {len(results)} variants, and check agrees on {agreed}")
    sys.exit(agreed != len(results) or loaded in (0, len(results)))


if __name__ == "__main__":
    main()
