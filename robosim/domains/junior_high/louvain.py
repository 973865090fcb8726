"""Louvain's search for groups (Blondel et al., 2008), on signed weights at resolution zero.

It finds the groups of networkx's `louvain_communities`, to which the tests hold it. On graphs this
small networkx spends most of its time on bookkeeping, and a round needs several searches.
"""

import random
from functools import cache
from itertools import cycle

Graph = dict[int, dict[int, int]]
"""For each node, the weight of its edge to each neighbour."""
Labels = dict[int, int]
"""For each node, the node that its group is named after."""


def louvain(graph: Graph) -> Labels:
    """Two levels: nodes move between groups, then whole groups do."""
    nodes = _merged(graph, {node: node for node in graph})
    first = _moved(nodes, _shuffled(len(nodes)))
    groups = _merged(nodes, first)
    second = _moved(groups, _shuffled(len(nodes), len(groups)))
    return {node: second[label] for node, label in first.items()}


def _moved(graph: Graph, order: list[int]) -> Labels:
    """Each node in turn joins the group with which it has most weight, until none moves."""
    nodes, labels = list(graph), {node: node for node in graph}
    turns, content = cycle(order), 0
    while content < len(nodes):
        node, content = nodes[next(turns)], content + 1
        weights: dict[int, int] = {}
        for other, weight in graph[node].items():
            label = labels[other]
            weights[label] = weights.get(label, 0) + weight
        if weights and max(weights.values()) > weights.get(labels[node], 0):
            labels[node], content = max(weights, key=weights.__getitem__), 1
    return labels


def _merged(graph: Graph, labels: Labels) -> Graph:
    """A node for each group. The order of its edges is what breaks ties."""
    names, done = set(labels.values()), set()
    merged: Graph = {node: {} for node in graph if node in names}
    for node, edges in graph.items():
        label = labels[node]
        own = merged[label]
        for other, weight in edges.items():
            if other not in done and (end := labels[other]) != label:
                own[end] = merged[end][label] = own.get(end, 0) + weight
        done.add(node)
    return merged


@cache
def _shuffled(*sizes: int) -> list[int]:
    """The order of visits in the last of these levels, from one fixed stream."""
    rng = random.Random(0)
    for size in sizes:
        rng.shuffle(order := list(range(size)))
    return order
