"""How well a set of parents explains a node."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any

import numpy as np
from scipy.special import gammaln, xlogy

from teachlib.encoding.settings import check_number
from teachlib.networks.counts import Cases, Node
from teachlib.networks.graph import topological_order

Score = Callable[[Node, tuple[Node, ...]], float]
"""The log score of a child given its parents."""


def log_marginal_likelihood(n_ij: np.ndarray, n_ijk: np.ndarray, r: int, alpha: float) -> float:
    """log Ψ for a node of r states, with a prior count of α in every cell.

    This is Eq. 3 of Thai-Nghe et al.
    A count of zero adds zero, so only the cells that occur need be listed.
    """
    rows = gammaln(r * alpha) - gammaln(r * alpha + n_ij)
    cells = gammaln(alpha + n_ijk) - gammaln(alpha)
    return float(rows.sum() + cells.sum())


def bayesian_score(cases: Cases, alpha: float = 0.5, ess: float | None = None) -> Score:
    """The score of any family in ``cases``, as a function that remembers its answers."""
    check_number("alpha", alpha, positive=True)
    if ess is not None:
        check_number("ess", ess, positive=True)

    @cache
    def score(child: Node, parents: tuple[Node, ...]) -> float:
        prior = alpha if ess is None else ess / prod(cases.shape((*parents, child)))
        n_ij, n_ijk = cases.family_counts(child, parents)
        return log_marginal_likelihood(n_ij, n_ijk, cases.sizes[child], prior)

    return score


def log_family_score(
    data: Any, child: Node, parents: Sequence[Node], alpha: float = 0.5, ess: float | None = None
) -> float:
    r"""The log Bayesian score of one node given its parents (the chapter on scoring).

    .. math::

        \log \prod_j \frac{\Gamma(r\alpha)}{\Gamma(r\alpha + N_{ij})}
             \prod_k \frac{\Gamma(\alpha + N_{ijk})}{\Gamma(\alpha)}

    Parameters
    ----------
    data : DataFrame
        Each distinct value, or declared category, is a state: discretise measurements first.
        A missing value takes its column's mode.
    child, parents : a column name, and a sequence of them
    alpha : float
        The prior count in each cell: 1 is Cooper and Herskovits' prior, 0.5 is WEKA's.
    ess : float, optional
        Use BDeu instead: spread this equivalent sample size evenly over the table's cells.

    Examples
    --------
    >>> import pandas as pd
    >>> data = pd.DataFrame({"x1": list("1101001010"), "x2": list("0101011010")})
    >>> round(1 / np.exp(log_family_score(data, "x2", ["x1"], alpha=1)))
    900
    """
    parents = (parents,) if isinstance(parents, str) else tuple(parents)
    return log_network_score(data, {child: parents}, alpha, ess)


def log_network_score(
    data: Any, parents: Mapping[Any, Sequence[Node]], alpha: float = 0.5, ess: float | None = None
) -> float:
    """log P(data | graph): the sum of :func:`log_family_score` over the keys of ``parents``.

    Examples
    --------
    >>> import pandas as pd
    >>> data = pd.DataFrame({"x1": list("1101001010"), "x2": list("0101011010")})
    >>> round(1 / np.exp(log_network_score(data, {"x1": (), "x2": ("x1",)}, alpha=1)))
    2494800
    """
    score = bayesian_score(Cases.of(data, topological_order(parents)), alpha, ess)
    return sum(score(child, tuple(its_parents)) for child, its_parents in parents.items())


def conditional_information(cases: Cases, a: Node, b: Node, given: Node) -> float:
    """The mutual information of ``a`` and ``b`` given a third node, in nats, from frequencies."""
    if cases.is_small((given, a, b)):
        joint = cases.count((given, a, b))
        tables = [joint, joint.sum(axis=(1, 2)), joint.sum(axis=2), joint.sum(axis=1)]
    else:
        tables = [cases.occupied(n) for n in ((given, a, b), (given,), (given, a), (given, b))]
    abc, c, ac, bc = (xlogy(n, n).sum() for n in tables)
    return float((abc + c - ac - bc) / tables[1].sum())
