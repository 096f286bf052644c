"""What the checks against other programs share."""

import json
import subprocess
from pathlib import Path
from typing import Any

CORPUS = Path("../shared/corpus").resolve()
SCHEMA = next(Path("/usr/share").glob("cegui*/xml_schemas/Imageset.xsd"))


def run(*command: object, **options: Any) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout


def images(*arguments: object) -> list[dict[str, Any]]:
    return json.loads(run("atlasbox", *arguments, "--format", "json"))["images"]


def numbers_by_name(listed):
    """Of a repeated name the first counts, as in CEGUI 0.8."""
    keys = ("x", "y", "width", "height", "x_offset", "y_offset")
    return {image["name"]: [image[key] for key in keys] for image in reversed(listed)}


def as_cegui_loads(imageset):
    """In the form of numbers_by_name."""
    printed = run("cegui_probe", imageset.parent, imageset.name, SCHEMA.parent, cwd=imageset.parent)
    rows = (line.split("\t") for line in printed.splitlines())
    return {name.split("/", 1)[1]: [int(number) for number in numbers[:6]] for name, *numbers in rows}


def check_schema(imageset):
    run("xmllint", "--noout", "--schema", SCHEMA, imageset)
