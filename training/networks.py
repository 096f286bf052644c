"""The networks, as src/detect/network.rs and src/detect/smart/graph_network.rs run them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from labels import CHANCES, Floats

RELATIONS = 6
GROUPINGS = 5
ROUNDS = 3
MESSAGE = 16
STATE = 64
CHANNELS = RELATIONS + GROUPINGS


class Network(nn.Module):
    """Layers with ReLU between them. With `sample`, its inputs are scaled to a spread of 1."""

    def __init__(self, sizes: list[int], sample: Floats | None = None) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(a, b) for a, b in pairwise(sizes))
        self.is_scaled = sample is not None
        self.mean, self.spread = torch.zeros(sizes[0]), torch.ones(sizes[0])
        if sample is not None:
            values = torch.tensor(sample).float()
            self.mean, self.spread = values.mean(0), values.std(0) + 0.05

    def forward(self, values: Tensor) -> Tensor:
        values = (values - self.mean) / self.spread if self.is_scaled else values
        for number, layer in enumerate(self.layers):
            values = layer(values.relu() if number else values)
        return values

    def to_bytes(self) -> bytes:
        parts = [torch.tensor([len(self.layers)])]
        for number, layer in enumerate(self.layers):
            weights, bias = layer.weight.detach().T, layer.bias.detach()
            if not number:
                weights = weights / self.spread[:, None]
                bias = bias - self.mean @ weights
            parts += [torch.tensor(weights.shape), weights.flatten(), bias]
        return bytes(torch.cat(parts).numpy().astype("<f4").tobytes())


@dataclass
class Graph:
    """One sheet's, or several side by side."""

    features: Any
    labels: Floats
    weights: Floats
    # These take messages, with a row for each node and channel, to the nodes and to their groups.
    sent: Any
    # For each node and channel, its row of `sent`.
    received: Any

    @staticmethod
    def of(
        features: Floats, links: Floats, groups: Floats, labels: Floats, weight: float
    ) -> "Graph":
        count, links = len(features), links.reshape(-1, 4)
        node, relation, source = links[:, :3].astype(np.int32).T
        numbers, rows = (
            groups[:, ::2].astype(np.int32),
            np.arange(count * CHANNELS).reshape(count, -1),
        )
        targets = np.concatenate([node * RELATIONS + relation, count * RELATIONS + numbers.ravel()])
        sources = np.concatenate([rows[source, relation], rows[:, RELATIONS:].ravel()])
        weights = np.concatenate([links[:, 3], groups[:, 1::2].ravel()])
        sent = sparse.csr_matrix((weights, (targets, sources)), (targets.max() + 1, rows.size))
        own = np.arange(count * RELATIONS, dtype=np.int32).reshape(count, -1)
        received = np.hstack([own, count * RELATIONS + numbers]).ravel()
        return Graph(
            features.astype(np.float16), labels, np.full(count, weight, np.float32), sent, received
        )

    @staticmethod
    def joined(graphs: list["Graph"]) -> "Graph":
        starts = np.cumsum(
            [[0, 0, 0]] + [[*it.sent.shape, it.sent.nnz] for it in graphs], 0, np.int32
        )
        values = np.concatenate([it.sent.data for it in graphs])
        columns = np.concatenate([it.sent.indices + start[1] for it, start in zip(graphs, starts)])
        ends = np.concatenate(
            [[0], *(it.sent.indptr[1:] + start[2] for it, start in zip(graphs, starts))]
        )
        return Graph(
            np.concatenate([it.features for it in graphs]),
            np.concatenate([it.labels for it in graphs]),
            np.concatenate([it.weights for it in graphs]),
            sparse.csr_matrix((values, columns, ends), tuple(starts[-1, :2])),
            np.concatenate([it.received + start[0] for it, start in zip(graphs, starts)]),
        )


class Deliver(torch.autograd.Function):
    """SciPy's sparse products are several times as quick as PyTorch's."""

    @staticmethod
    def forward(context: Any, messages: Tensor, graph: Graph) -> Tensor:
        context.graph = graph
        pooled = graph.sent @ messages.detach().float().numpy().reshape(-1, MESSAGE)
        return (
            torch.from_numpy(pooled.take(graph.received, 0))
            .view(len(messages), -1)
            .to(messages.dtype)
        )

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        graph, count = context.graph, len(context.graph.received)
        gather = sparse.csc_matrix(
            (np.ones(count, np.float32), graph.received, np.arange(count + 1)),
            (graph.sent.shape[0], count),
        )
        pooled = gather @ gradients[0].float().numpy().reshape(-1, MESSAGE)
        return torch.from_numpy(graph.sent.T @ pooled).view(len(gradients[0]), -1).to(
            gradients[0].dtype
        ), None


class GraphNetwork(nn.Module):
    def __init__(self, sample: Floats) -> None:
        super().__init__()
        self.encode = Network([sample.shape[1], 96, STATE], sample)
        self.send = nn.ModuleList(Network([STATE, CHANNELS * MESSAGE]) for _ in range(ROUNDS))
        self.update = nn.ModuleList(
            Network([STATE + CHANNELS * MESSAGE, STATE, STATE]) for _ in range(ROUNDS)
        )
        self.decode = Network([STATE, 32, len(CHANCES)])

    def forward(self, graph: Graph) -> Tensor:
        state = self.encode(torch.from_numpy(graph.features).float())
        for send, update in zip(self.send, self.update):
            received = Deliver.apply(send(state).relu(), graph)
            state = state + update(torch.cat([state, received], 1))
        return self.decode(state).float()

    def to_bytes(self) -> bytes:
        rounds = [network for pair in zip(self.send, self.update) for network in pair]
        return b"".join(network.to_bytes() for network in [self.encode, *rounds, self.decode])


def fit(network: nn.Module, loss_of_batch: Callable[[], Tensor], steps: int, rate: float) -> None:
    """It ends with the mean of the last fifth's weights, which varies less than any one step's."""
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    mean = torch.optim.swa_utils.AveragedModel(network)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1.03 - step / steps)
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of_batch()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        optimiser.step()
        if 5 * step >= 4 * steps and step % 10 == 0:
            mean.update_parameters(network)
    network.load_state_dict(mean.module.state_dict())
