"""Fits boosted trees, and writes them as src/detect/smart/forest.rs reads them."""

import struct
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

DEPTH = 6
FORKS = 2**DEPTH - 1
SETTINGS = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 48,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.25,
    "lambda_l2": 30,
    "max_bin": 63,
    "boost_from_average": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


def fit(evidence: Floats, labels: Floats, weights: Floats, trees: int, seed: int) -> bytes:
    settings = {**SETTINGS, "learning_rate": 18 / trees, "seed": seed}
    booster = lightgbm.train(settings, lightgbm.Dataset(evidence, labels, weight=weights), trees)
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    return struct.pack("<H", len(roots)) + b"".join(map(complete_tree, roots))


def complete_tree(root: dict[str, Any]) -> bytes:
    """A leaf above the last level becomes forks that all lead to its value."""
    features, thresholds = np.zeros(FORKS, np.uint8), np.zeros(FORKS, "<f4")
    level = [root]
    for depth in range(DEPTH):
        below = []
        for fork, node in enumerate(level, 2**depth - 1):
            if "split_feature" in node:
                features[fork], thresholds[fork] = node["split_feature"], node["threshold"]
            below += [node.get("left_child", node), node.get("right_child", node)]
        level = below
    leaves = np.array([node["leaf_value"] for node in level], "<f4")
    return features.tobytes() + thresholds.tobytes() + leaves.tobytes()
