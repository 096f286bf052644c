"""Has the corpus's scorer judge boxes that were found by several models."""

import json
import re
import subprocess
import sys
from pathlib import Path

from atlases import CORPORA
from labels import Floats

# An atlas counts as one where `merge` is better from this difference in F1 on.
CLEARLY_BETTER = 0.05


def save(folder: Path, texture: Path, rows: Floats) -> None:
    """Keeps a texture's boxes as `detect --format json` would print them."""
    images = [
        {"x": x, "y": y, "width": right - x, "height": bottom - y, "unsure": bool(is_unsure)}
        for x, y, right, bottom, is_unsure, _ in rows.astype(int).tolist()
    ]
    path = Path(f"{folder}{texture}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"images": images}))


def scored(shared: Path, corpus: str, arguments: list[str]) -> str:
    command = [sys.executable, str(shared / "tools/score.py"), str(shared / corpus), *arguments]
    return subprocess.check_output(command, text=True)


def f1_by_atlas(printed: str) -> dict[str, float]:
    rows = re.findall(r"^([\d.]+)  exact .* wrong +\d+  (.+)$", printed, re.MULTILINE)
    return {name: float(f1) for f1, name in rows}


def print_scores(shared: Path, folder: Path, atlasbox: Path) -> None:
    saved = ["--", "cat", f"{folder}{{}}.json"]
    merged = ["--", str(atlasbox), "detect", "{}", "--method", "merge", "--format", "json"]
    for corpus in CORPORA:
        printed = scored(shared, corpus, saved)
        smart, merge = f1_by_atlas(printed), f1_by_atlas(scored(shared, corpus, merged))
        beaten = [name for name in smart if round(merge[name] - smart[name], 2) > CLEARLY_BETTER]
        print(f"{corpus}\n{printed}merge is better on {len(beaten)}: {', '.join(beaten)}\n")
    whole_cells = scored(shared, "atlases/grid", ["--untrimmed", *saved])
    print(f"atlases/grid, untrimmed: {whole_cells.splitlines()[-1]}")
