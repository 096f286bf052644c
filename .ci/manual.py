"""Runs every command in the manual's page on the command line, in order."""

import re
import shutil
import tempfile
from pathlib import Path

from common import run

page = Path("docs/command-line.md").read_text(encoding="utf-8")
blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
with tempfile.TemporaryDirectory() as folder:
    shutil.copytree("assets", Path(folder, "assets"))
    for block in blocks:
        run("sh", "-ec", block, cwd=folder)
assert len(blocks) > 10
print(f"{len(blocks)} examples ran")
