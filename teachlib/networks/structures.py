"""The five graphs that a network classifier can have."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from teachlib.networks.counts import Cases, Graph, Node
from teachlib.networks.k2 import ROUNDING, k2_parents
from teachlib.networks.scores import Score, conditional_information

STRUCTURES = ("naive", "general", "tan", "ban", "markov_blanket")


def learn_structure(name: str, cases: Cases, target: Node, score: Score, max_parents: int) -> Graph:
    """The graph of the named kind: the class first, then the attributes in column order."""
    attributes = [node for node in cases.sizes if node != target]
    # A column with one state says nothing, so the searches need not look at it.
    varied = [node for node in attributes if cases.sizes[node] > 1]
    default = (target,) if name in ("naive", "tan", "ban") else ()
    graph: Graph = {target: (), **dict.fromkeys(attributes, default)}
    if name == "tan":
        graph |= tan(cases, target, attributes)
    elif name == "general":
        graph |= general(score, target, varied, max_parents)
    elif name == "ban":
        graph |= ban(score, target, varied, max_parents)
    elif name == "markov_blanket":
        graph |= blanket(score, target, varied, max_parents)
    return graph


def general(score: Score, target: Node, attributes: list[Node], max_parents: int) -> Graph:
    """K2 from the empty graph, with the class first in the order."""
    return {
        x: k2_parents(score, x, [target, *attributes[:i]], max_parents)
        for i, x in enumerate(attributes)
    }


def ban(score: Score, target: Node, attributes: list[Node], max_parents: int) -> Graph:
    """K2 from the naive graph: every attribute keeps the class as a parent."""
    return {
        x: k2_parents(score, x, attributes[:i], max_parents, parents=(target,))
        for i, x in enumerate(attributes)
    }


def tan(cases: Cases, target: Node, attributes: list[Node]) -> Graph:
    """The naive graph plus the tree of greatest information given the class."""

    def information(a: Node, b: Node) -> float:
        if cases.sizes[a] == 1 or cases.sizes[b] == 1:
            return 0.0
        exact = conditional_information(cases, a, b, given=target)
        return round(exact * 1e12) / 1e12  # rounding error must not break ties

    return {x: (target, parent) for x, parent in chow_liu(attributes, information).items()}


def chow_liu(nodes: list[Node], information: Callable[[Node, Node], float]) -> dict[Node, Node]:
    """Each node's parent, in the tree whose edges carry most information."""
    weight = np.zeros((len(nodes), len(nodes)))
    for i, j in combinations(range(len(nodes)), 2):
        weight[i, j] = weight[j, i] = information(nodes[i], nodes[j])
    tree = maximum_spanning_tree(weight)
    return {nodes[child]: nodes[parent] for child, parent in tree.items()}


def maximum_spanning_tree(weight: np.ndarray) -> dict[int, int]:
    """Prim's rule: grow from node 0, always by the heaviest edge out.

    In a tie the lowest-numbered node joins, by the edge that was on offer first.
    """
    outside = np.arange(len(weight)) > 0
    link, heaviest = np.zeros(len(weight), dtype=int), weight[0].copy()
    tree = {}
    while outside.any():
        node = int(np.where(outside, heaviest, -np.inf).argmax())
        tree[node], outside[node] = int(link[node]), False
        better = weight[node] > heaviest
        link[better], heaviest[better] = node, weight[node, better]
    return tree


def blanket(score: Score, target: Node, attributes: list[Node], max_parents: int) -> Graph:
    """Search only the class's Markov blanket.

    Each attribute in turn becomes a parent of the class or a child of it, whichever raises the
    score more (a child in a tie), or stays unconnected if neither does. K2 then gives each
    child further parents from the attributes that are not children, and from earlier children.

    The outline is Madden's, as cited by Thai-Nghe et al. The tie rule and the single K2
    pass are this library's own reading of it.
    """
    parents: tuple[Node, ...] = ()
    children = []
    for x in attributes:
        as_child = score(x, (target,)) - score(x, ())
        has_room = len(parents) < max_parents
        as_parent = score(target, (*parents, x)) - score(target, parents) if has_room else 0
        if as_parent > max(as_child, 0) + ROUNDING:
            parents = (*parents, x)
        elif as_child > ROUNDING:
            children.append(x)
    others = [x for x in attributes if x not in children]
    return {target: parents} | {
        x: k2_parents(score, x, others + children[:i], max_parents, parents=(target,))
        for i, x in enumerate(children)
    }
