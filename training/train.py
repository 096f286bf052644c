"""Trains the model of the smart detector, or scores it on projects that it was not trained on.

python training/train.py ../shared             writes src/detect/smart/model.bin
python training/train.py ../shared --folds     prints the scores, and keeps the model
"""

import argparse
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import atlases
import forest
import report
from atlases import Atlas
from forest import Floats
from generate import generate

SEED = 1
FOLDS = 5
TREES = (120, 200)
REAL_WEIGHT = 4
# Most wrong candidates are plainly wrong, so a sample of them stands for all.
WRONG_ONES_KEPT = {"real": (700, 1000), "generated": (80, 130)}

ROOT = Path(__file__).resolve().parent.parent
BUILD = ["cargo", "build", "--release", "--no-default-features", "--bins", "--examples"]
TARGET = ROOT / "target" / "cli"


@dataclass
class Examples:
    evidence: Floats
    labels: Floats
    weights: Floats


def detector(what: str, model: bytes, sheets: list[Atlas]) -> list[Floats]:
    """For each sheet, the rows that examples/evidence.rs gives."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "model.bin").write_bytes(model)
        paths = "".join(f"{sheet.texture}\n" for sheet in sheets).encode()
        program = TARGET / "release" / "examples" / "evidence"
        printed = subprocess.check_output([program, what, path], input=paths)
    numbers, tables = np.frombuffer(printed, "<f4"), []
    for _ in sheets:
        rows, columns = int(numbers[0]), int(numbers[1])
        tables.append(numbers[2 : 2 + rows * columns].reshape(rows, max(columns, 4)))
        numbers = numbers[2 + rows * columns :]
    return tables


def examples(sheet: Atlas, table: Floats, stage: int) -> Examples:
    labels = atlases.labels(sheet, table[:, :4])
    wrong = np.flatnonzero(labels == 0)
    count = min(len(wrong), WRONG_ONES_KEPT["real" if sheet.is_real else "generated"][stage])
    sampled = np.random.default_rng(SEED).choice(wrong, count, replace=False)
    kept = np.concatenate([np.flatnonzero(labels > 0), sampled])
    weights = np.where(labels[kept] > 0, 1, len(wrong) / max(count, 1)).astype(np.float32)
    # The score is a mean over atlases, so one with many images counts little more than another.
    weights *= (REAL_WEIGHT if sheet.is_real else 1) * 40 / (len(sheet.targets) + 20)
    return Examples(table[kept, 4:], labels[kept], weights)


def fitted(all_examples: list[Examples], stage: int) -> bytes:
    some = [each for each in all_examples if len(each.labels)]
    return forest.fit(
        np.concatenate([each.evidence for each in some]),
        np.concatenate([each.labels for each in some]),
        np.concatenate([each.weights for each in some]),
        TREES[stage],
        SEED,
    )


def train(sheets: list[Atlas], first_examples: list[Examples]) -> bytes:
    """The second forest learns from first chances that are as fallible as on a new sheet."""
    projects = sorted({sheet.project for sheet in sheets if sheet.project})
    halves = [(projects.index(it.project) if it.project else n) % 2 for n, it in enumerate(sheets)]
    second_examples = []
    for half in (0, 1):
        others = [each for each, own in zip(first_examples, halves) if own != half]
        unseen = [sheet for sheet, own in zip(sheets, halves) if own == half]
        tables = detector("candidates", fitted(others, 0), unseen)
        second_examples += [examples(*pair, 1) for pair in zip(unseen, tables)]
    return fitted(first_examples, 0) + fitted(second_examples, 1)


def score_by_folds(shared: Path, sheets: list[Atlas], first_examples: list[Examples]) -> None:
    """A sheet that was generated from a project's sprites is left out with that project."""
    projects = sorted({sheet.project for sheet in sheets if sheet.project})
    folder = ROOT / "target" / "unseen"
    for fold in range(FOLDS):
        left_out = projects[fold::FOLDS]
        kept = [n for n, sheet in enumerate(sheets) if sheet.project not in left_out]
        model = train([sheets[n] for n in kept], [first_examples[n] for n in kept])
        unseen = [it for it in sheets if it.project in left_out and it.is_real]
        for sheet, rows in zip(unseen, detector("boxes", model, unseen)):
            report.save(folder, sheet.texture, rows)
    report.print_scores(shared, folder, TARGET / "release" / "atlasbox")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds atlases and corpus")
    parser.add_argument("--folds", action="store_true")
    arguments = parser.parse_args()
    shared = arguments.shared.resolve()
    subprocess.check_call([*BUILD, "--target-dir", TARGET], cwd=ROOT)

    real = atlases.real(shared, "atlases") + atlases.real(shared, "corpus/scored")
    made = generate(shared, ROOT / "target" / "generated", SEED)
    sheets = real + [atlases.generated(sheet) for sheet in made]
    tables = detector("candidates", b"", sheets)
    shares = [atlases.proposed_share(sheet, table[:, :4]) for sheet, table in zip(real, tables)]
    print(f"the candidates hold {np.mean(shares):.3f} of the authors' boxes")
    first_examples = [examples(*pair, 0) for pair in zip(sheets, tables)]
    if arguments.folds:
        score_by_folds(shared, sheets, first_examples)
    else:
        (ROOT / "src/detect/smart/model.bin").write_bytes(train(sheets, first_examples))


if __name__ == "__main__":
    main()
