"""Trains the detector's model, or scores it on projects that it was not trained on.

python training/train.py ../shared             writes src/detect/model.bin
python training/train.py ../shared --folds     prints the scores too
"""

import argparse
from pathlib import Path

import numpy as np
import torch

import atlases
import detector
import report
import stages
from generate import generate

SEED = 1
FOLDS = 5
SHEETS = 26_000
VARIATIONS = 7
TUNING_STEPS = 1000
WORK = detector.ROOT / "target" / "training"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds the real atlases")
    parser.add_argument("--folds", action="store_true")
    parser.add_argument(
        "--share", type=float, default=1, help="of the sheets and steps, for a trial"
    )
    arguments = parser.parse_args()
    shared, rng = arguments.shared.resolve(), np.random.default_rng(SEED)
    torch.manual_seed(SEED)
    detector.build()

    def some(count: int) -> int:
        return round(count * float(arguments.share))

    sheets = generate(WORK / "sheets", range(some(SHEETS)))
    # Cutting follows the screening network's chances, so a rough one finds the boxes for a good one.
    rough = stages.screen(b"", sheets[: some(1000)], some(1500), rng).to_bytes()
    screen = stages.screen(rough, sheets[: some(8000)], some(14_000), rng).to_bytes()
    generated = [graph for _, graph in stages.graphs(screen, sheets[some(4000) :])]
    base = stages.context(generated, some(20_000), rng)
    before = screen + base.to_bytes()
    edge = stages.edges(before, sheets[: some(4000)], some(6000), rng).to_bytes()
    grid = stages.grid(before + edge, sheets[: some(12_000)], some(4000), rng).to_bytes()

    real = atlases.real(shared)
    graphs = stages.graphs(screen, atlases.variations(real, WORK / "variations", VARIATIONS))

    def model_without(projects: list[str]) -> bytes:
        kept = [graph for sheet, graph in graphs if sheet.project not in projects]
        context = stages.tuned(base, generated, kept, some(TUNING_STEPS), rng)
        return screen + context.to_bytes() + edge + grid

    output = detector.ROOT / "src/detect" if arguments.share == 1 else WORK
    (output / "model.bin").write_bytes(detector.model_file(model_without([])))
    if arguments.folds:
        projects = sorted({sheet.project for sheet in real if sheet.project})
        for left_out in (projects[fold::FOLDS] for fold in range(FOLDS)):
            unseen = [sheet for sheet in real if sheet.project in left_out]
            for sheet, (rows,) in detector.run("boxes", model_without(left_out), unseen):
                report.save(WORK / "unseen", sheet.texture, rows)
        report.print_scores(shared, WORK / "unseen", detector.TARGET / "release" / "atlasbox")


if __name__ == "__main__":
    main()
