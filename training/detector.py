"""Runs the detector itself, through examples/training_data.rs, so that training sees what it sees."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np

from labels import Floats, Sheet

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target" / "cli"
PROGRAM = TARGET / "release" / "examples" / "training_data"
TABLES = {"screen": 1, "graph": 3, "edges": 1, "grid": 2, "boxes": 1}


def build() -> None:
    flags = ["--release", "--no-default-features", "--features", "training", "--bins", "--examples"]
    subprocess.check_call(["cargo", "build", *flags, "--target-dir", TARGET], cwd=ROOT)


def model_file(networks: bytes) -> bytes:
    return subprocess.check_output([PROGRAM]) + networks


def read_table(stream: IO[bytes]) -> Floats:
    rows, columns = map(int, np.frombuffer(stream.read(8), "<f4"))
    return np.frombuffer(stream.read(4 * rows * columns), "<f4").reshape(rows, columns)


def run(stage: str, networks: bytes, sheets: list[Sheet]) -> Iterator[tuple[Sheet, list[Floats]]]:
    """Each sheet with the stage's tables."""
    with tempfile.TemporaryDirectory() as folder:
        (model := Path(folder) / "model.bin").write_bytes(model_file(networks))
        (paths := Path(folder) / "paths").write_text("".join(f"{it.texture}\n" for it in sheets))
        with paths.open() as listed:
            process = subprocess.Popen(
                [PROGRAM, stage, model], stdin=listed, stdout=subprocess.PIPE
            )
        with process:
            assert process.stdout
            for sheet in sheets:
                yield sheet, [read_table(process.stdout) for _ in range(TABLES[stage])]
