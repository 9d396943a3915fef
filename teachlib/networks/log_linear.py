"""A network built for classifying: its bins, arcs and weights all serve P(class | row)."""

from functools import partial, reduce
from itertools import combinations
from math import prod
from typing import Any, Self

import numpy as np

from teachlib.encoding.settings import check_choice, check_count, check_number
from teachlib.encoding.table import MISSING
from teachlib.models.cross_entropy import targets
from teachlib.models.design import check_levels
from teachlib.networks.base import NetworkClassifier, Training
from teachlib.networks.counts import Node
from teachlib.networks.discriminative import as_factor
from teachlib.networks.gaps import even_shares
from teachlib.networks.ridge import Term, fit_tables
from teachlib.networks.smoothing import (
    arc_evidence,
    basis,
    evidence_bound,
    fine_cuts,
    steepest_first,
)
from teachlib.networks.states import StateCoder

MAX_ARC_CELLS = 2500
MAX_ARC_COLUMNS = 40


class LogLinearNetwork(NetworkClassifier):
    r"""An augmented naive network with smoothed log-linear weights (the "beyond" chapter).

    .. math:: \log\frac{P(1 \mid x)}{P(0 \mid x)}
              = b + \sum_i w_i(x_i) + \sum_{i \to j} w_{ij}(x_i, x_j)

    Numeric columns get fine bins, and a ridge penalty on the steps between neighbouring bins.
    Missing values get a state of their own. The naive graph is fitted first, by conditional
    likelihood; arcs are added where its errors give strong evidence for them, and the weights
    are fitted again. Each term is a small table: see ``tables_`` and ``explain``.

    Arcs point from the earlier column to the later. They are sought among the 40 columns whose
    own weights vary most, and between columns with at most 2,500 joint states.

    Parameters
    ----------
    n_bins : int
        Equal-sized bins for each numeric column; its MDL cuts are added to theirs.
    l2 : float
        The ridge penalty, against the summed loss.
    min_evidence : float
        The log Bayes factor that an arc must exceed. 3 is odds of about 20 to 1.
    arcs_per_column : float
        At most this many arcs for each column that varies, the best supported first.
    missing : {"auto", "mode"}
        For a gap in a column that had none in training. ``"auto"`` gives it the average of the
        weights, with the classes counted equally. ``"mode"`` gives it the most common state.

    Attributes
    ----------
    arcs_ : dict
        The log Bayes factor of each arc, ``(from, to)``, strongest first.
    parents_, class_node_, states_, cuts_
        As in :class:`BayesNetClassifier`.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"a": list("0011") * 25, "b": list("0101") * 25, "c": list("01234") * 20})
    >>> model = LogLinearNetwork().fit(X, X.a != X.b)
    >>> list(model.arcs_), model.score(X, X.a != X.b)
    ([('a', 'b')], 1.0)
    """

    _are_probabilities = False

    def __init__(
        self,
        n_bins: int = 16,
        l2: float = 1.0,
        min_evidence: float = 3.0,
        arcs_per_column: float = 2.0,
        missing: str = "auto",
    ):
        self.n_bins = n_bins
        self.l2 = l2
        self.min_evidence = min_evidence
        self.arcs_per_column = arcs_per_column
        self.missing = missing

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the naive graph, add the arcs that its errors call for, and fit again."""
        cutter = partial(fine_cuts, n_bins=check_count("n_bins", self.n_bins, 1))
        least = check_number("min_evidence", self.min_evidence)
        allowance = check_number("arcs_per_column", self.arcs_per_column)
        training = Training(X, y, StateCoder(cutter, keep_missing=True))
        check_levels(training.schema)
        self._adopt(training)
        if check_choice("missing", self.missing, ("auto", "mode")) == "auto":
            complete = {x: k for x, k in training.observed.items() if k.min() > MISSING}
            self._averaged = even_shares(training.cases, complete, training.target)
        problem = _Problem(training, check_number("l2", self.l2, positive=True))

        terms: list[Term] = [(), *((column,) for column in problem.bases)]
        weights, p = problem.fit(terms)
        most = int(allowance * len(problem.bases))
        evidence = problem.rate_arcs(weights, p, least) if most else {}
        ranked = sorted(evidence, key=lambda arc: -round(evidence[arc], 6))
        self.arcs_ = {arc: evidence[arc] for arc in ranked[:most] if evidence[arc] > least}
        if self.arcs_:
            weights, _ = problem.fit([*terms, *self.arcs_])

        target = training.target
        self.parents_ = {target: ()} | {
            column: (target, *(a for a, b in self.arcs_ if b == column))
            if column in problem.bases
            else ()
            for column in training.schema.names
        }
        self._factors = {
            _title(term, target): as_factor(w, (target, *term), training.cases, target)
            for term, w in weights.items()
        }
        return self


class _Problem:
    """The training rows, and the basis of each column that varies in them."""

    def __init__(self, training: Training, l2: float):
        self.cases, self.l2 = training.cases, l2
        self.y = targets(training.labels, len(training.classes))
        self.bases = {}
        for column in training.schema.names:
            shares, cuts = self.cases.count([column]) / len(self.y), training.coder.cuts.get(column)
            if shares.max() < 1:
                self.bases[column] = basis(shares, None if cuts is None else len(cuts))

    def basis_of(self, term: Term) -> np.ndarray:
        """An arc's basis is every product of one function of each end."""
        return reduce(np.kron, [self.bases[column] for column in term] or [np.ones((1, 1))])

    def fit(self, terms: list[Term]) -> tuple[dict[Term, np.ndarray], np.ndarray]:
        """Each term's weight in each of its cells, and the fitted probabilities."""
        return fit_tables(self.cases, {t: self.basis_of(t) for t in terms}, self.y, self.l2)

    def rate_arcs(
        self, weights: dict[Term, np.ndarray], p: np.ndarray, least: float
    ) -> dict[Term, float]:
        """The evidence for each arc that may have over ``least``, summed over the logits."""
        strongest = sorted(self.bases, key=lambda c: -np.ptp(weights[c,]))[:MAX_ARC_COLUMNS]
        residuals, curvatures = (self.y - p).T, (p * (1 - p)).T
        bases = {
            c: steepest_first(A, np.bincount(self.cases.states[c], curvatures.sum(axis=0), len(A)))
            for c, A in self.bases.items()
            if c in strongest
        }
        evidence: dict[Term, float] = {}
        for arc in combinations(bases, 2):
            if (size := prod(self.cases.shape(arc))) <= MAX_ARC_CELLS:
                A, B, cell = bases[arc[0]], bases[arc[1]], self.cases.cells(arc)
                sums = [
                    (np.bincount(cell, r, size), np.bincount(cell, h, size))
                    for r, h in zip(residuals, curvatures, strict=True)
                ]
                if sum(evidence_bound(A, B, r, h, self.l2) for r, h in sums) > least:
                    evidence[arc] = sum(arc_evidence(A, B, r, h, self.l2) for r, h in sums)
        return evidence


def _title(term: Term, target: Node) -> Node:
    return f"{term[0]} → {term[1]}" if len(term) == 2 else (*term, target)[0]
