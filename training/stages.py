"""Trains each network on what the networks before it let through."""

import copy

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import detector
import labels
from labels import CHANCES, EDGE_REACH, Floats, Sheet
from networks import Graph, GraphNetwork, Network, fit

# How much each of CHANCES counts.
IMPORTANCE = torch.tensor([1, 0.4, 0.2, 0.15, 0.15])
# Most wrong candidates are plainly wrong, so a sample of them stands for all.
WRONG_ONES_KEPT = 130
MOST_NODES = 2500
SHEETS_IN_BATCH = 10
# A tuned network is averaged with the one that it came from, which keeps it steady on new art.
BASE_SHARE = 0.3


def weight_of(sheet: Sheet) -> float:
    """The score is a mean over sheets, so one with many images counts little more than another."""
    return 30 / (len(sheet.images) + 10)


def chance_loss(logits: Tensor, known: Floats, weights: Floats) -> Tensor:
    wanted = torch.from_numpy(known)
    losses = functional.binary_cross_entropy_with_logits(
        logits.float(), wanted.nan_to_num(), reduction="none"
    )
    return ((losses * ~wanted.isnan() * IMPORTANCE).sum(1) * torch.from_numpy(weights)).sum()


def screen(before: bytes, sheets: list[Sheet], steps: int, rng: np.random.Generator) -> Network:
    all_inputs, all_known, all_weights = [], [], []
    for sheet, (table,) in detector.run("screen", before, sheets):
        if not len(table):
            continue
        known = labels.chances(sheet, table[:, :4])
        is_right = np.nan_to_num(known[:, [0, 3, 4]]).max(1) > 0
        doubt = np.sqrt(table[:, 4] + 0.002) * ~is_right
        share = np.where(
            is_right, 80 / max(is_right.sum(), 1), WRONG_ONES_KEPT * doubt / (doubt.sum() + 1e-6)
        ).clip(0, 1)
        kept = rng.random(len(table)) < share
        all_inputs.append(table[kept, 5:].astype(np.float16))
        all_known.append(known[kept])
        all_weights.append((weight_of(sheet) / share[kept]).astype(np.float32))
    inputs, known, weights = (
        np.concatenate(all_inputs),
        np.concatenate(all_known),
        np.concatenate(all_weights),
    )
    network = Network([inputs.shape[1], 96, 32, len(CHANCES)], inputs[::20].astype(np.float32))

    def loss() -> Tensor:
        batch = rng.integers(len(inputs), size=2048)
        logits = network(torch.from_numpy(inputs[batch]).float())
        return chance_loss(logits, known[batch], weights[batch]) / 2048

    fit(network, loss, steps, 4e-3)
    return network


def graphs(before: bytes, sheets: list[Sheet]) -> list[tuple[Sheet, Graph]]:
    found = []
    for sheet, (nodes, links, groups) in detector.run("graph", before, sheets):
        if 0 < len(nodes) <= (4 * MOST_NODES if sheet.project else MOST_NODES):
            known = labels.chances(sheet, nodes[:, :4])
            found.append((sheet, Graph.of(nodes[:, 4:], links, groups, known, weight_of(sheet))))
    return found


def fit_graphs(
    network: GraphNetwork,
    pools: list[tuple[list[Graph], int]],
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> None:
    """Each batch has so many graphs from each pool. Large graphs come less often, and count more."""
    shares = [
        np.minimum(1, 250 / np.array([len(it.weights) for it in pool])) ** 0.5 for pool, _ in pools
    ]
    totals = [share.cumsum() / share.sum() for share in shares]

    def loss() -> Tensor:
        picks = [
            (pool[at], share[at])
            for (pool, count), share, total in zip(pools, shares, totals)
            for at in total.searchsorted(rng.random(count))
        ]
        batch = Graph.joined([graph for graph, _ in picks])
        batch.weights /= np.concatenate(
            [np.full(len(graph.weights), share, np.float32) for graph, share in picks]
        )
        return chance_loss(network(batch), batch.labels, batch.weights) / 200

    fit(network, loss, steps, rate)


def context(generated: list[Graph], steps: int, rng: np.random.Generator) -> GraphNetwork:
    network = GraphNetwork(np.concatenate([graph.features[::5] for graph in generated[:2000]]))
    fit_graphs(network, [(generated, SHEETS_IN_BATCH)], steps, 2.5e-3, rng)
    return network


def tuned(
    base: GraphNetwork,
    generated: list[Graph],
    real: list[Graph],
    steps: int,
    rng: np.random.Generator,
) -> GraphNetwork:
    """Real atlases are too few to learn from alone, so they only adjust what generated ones taught."""
    network = copy.deepcopy(base)
    fit_graphs(network, [(generated, SHEETS_IN_BATCH - 2), (real, 2)], steps, 4e-4, rng)
    with torch.no_grad():
        for own, earlier in zip(network.parameters(), base.parameters()):
            own.lerp_(earlier, BASE_SHARE)
    return network


def edges(before: bytes, sheets: list[Sheet], steps: int, rng: np.random.Generator) -> Network:
    tables = [
        (sheet, table) for sheet, (table,) in detector.run("edges", before, sheets) if len(table)
    ]
    moves = np.concatenate([labels.edge_moves(sheet, it[:, :4], it[:, 4]) for sheet, it in tables])
    weights = np.concatenate(
        [np.full(len(it), weight_of(sheet), np.float32) for sheet, it in tables]
    )
    inputs, known = (
        np.concatenate([it[:, 5:] for _, it in tables]),
        np.flatnonzero(~np.isnan(moves)),
    )
    network = Network([inputs.shape[1], 96, 64, 2 * EDGE_REACH + 1], inputs[::10])

    def loss() -> Tensor:
        batch = rng.choice(known, 1024)
        logits = network(torch.from_numpy(inputs[batch])).float()
        losses = functional.cross_entropy(
            logits, torch.from_numpy(moves[batch]).long(), reduction="none"
        )
        return (losses * torch.from_numpy(weights[batch])).mean()

    fit(network, loss, steps, 3e-3)
    return network


def grid(before: bytes, sheets: list[Sheet], steps: int, rng: np.random.Generator) -> Network:
    rows, answers = [], []
    for sheet, (layouts, cells) in detector.run("grid", before, sheets):
        for number, features in enumerate(layouts if len(cells) else []):
            own = cells[cells[:, 4] == number, :4]
            # Cells that are the images anyway are neither a gain nor a harm.
            is_same = (labels.nearest(sheet.images, own)[1] == 1).mean() >= 0.9
            rows.append(features)
            answers.append(float(is_same or labels.has_cells(sheet, own)))
    inputs, known = torch.tensor(np.array(rows)), torch.tensor(answers)
    network = Network([inputs.shape[1], 32, 32, 1], np.array(rows))

    def loss() -> Tensor:
        batch = torch.from_numpy(rng.integers(len(inputs), size=256))
        return functional.binary_cross_entropy_with_logits(
            network(inputs[batch])[:, 0].float(), known[batch]
        )

    fit(network, loss, steps, 3e-3)
    return network
