"""The Bayesian network classifier of Thai-Nghe et al."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import prod
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from teachlib.encoding.settings import Seed, check_choice, check_count, check_number
from teachlib.encoding.table import MISSING, Schema, Table, encode_like, first_few
from teachlib.models.design import MAX_LEVELS
from teachlib.models.terms import Input
from teachlib.networks.base import NetworkClassifier, Training
from teachlib.networks.clusters import GapSummer
from teachlib.networks.counts import MAX_CELLS, Cases, Node
from teachlib.networks.discriminative import discriminative_factors
from teachlib.networks.factors import counted_factors, draw_cases
from teachlib.networks.gaps import SharedCases, even_shares
from teachlib.networks.graph import topological_order
from teachlib.networks.inference import log_joint, posterior
from teachlib.networks.scores import Score, bayesian_score
from teachlib.networks.states import StateCoder
from teachlib.networks.structures import STRUCTURES, learn_structure
from teachlib.networks.terms import summed_terms


class BayesNetClassifier(NetworkClassifier):
    r"""Classify with a Bayesian network learned from the data (the book's part on networks).

    .. math:: P(c \mid x) \propto \prod_i P(x_i \mid \Pi_i)

    Numeric columns are cut as by :class:`MDLDiscretizer`. A missing value or an unseen category
    is summed out. Draw a fitted network with :func:`draw_network`, and ask it with :meth:`query`.

    Parameters
    ----------
    structure : {"tan", "naive", "general", "ban", "markov_blanket"}
        ``"naive"``: the class is each attribute's only parent. ``"tan"``: that, plus the
        maximum spanning tree on information given the class, rooted at the first column.
        ``"general"``: K2 from the empty graph, the class first and then column order.
        ``"ban"``: K2 from the naive graph. ``"markov_blanket"``: each attribute becomes a parent
        of the class, a child or neither, and K2 adds the children's other parents.
    max_parents : int
        The most parents that a node may have, the class included.
    alpha : float
        The prior count in each cell, for the score and for the tables.
    parameters : {"counts", "discriminative"}
        ``"discriminative"`` keeps the graph but fits the entries by penalised conditional
        likelihood: logistic regression on one indicator for each cell of each family.
    l2 : float
        The discriminative fit adds ``l2 / 2`` times the squared weights to the *summed* loss,
        so it is scikit-learn's ``1 / C``.
    missing : {"auto", "marginalize", "mode"}
        ``"marginalize"`` sums a gap out of a prediction, by variable elimination. In training, a
        gap is shared among the states as the known values of its class are. ``"auto"`` is the
        same, but a discriminative fit, which has no P(x) to sum over, gives a gap the average of
        the weights, with the classes counted equally. ``"mode"`` is WEKA's way: a gap takes its
        column's most common state, and so counts as evidence for the common class. In a dense
        graph, a row with very many gaps may need a table of over five million cells. It is then
        scored from fewer of its values.

    Attributes
    ----------
    parents_ : dict
        Each node's parents, as a tuple.
    class_node_ : str
        The name of ``y``, else ``"class"``; with ``_`` added if a column has that name.
    states_, cuts_ : dict
        Each node's states, and each numeric column's cuts.

    Examples
    --------
    >>> X = pd.DataFrame({"a": list("0011") * 10, "b": list("0101") * 10})
    >>> y = (X.a != X.b).rename("differ")
    >>> model = BayesNetClassifier("tan").fit(X, y)
    >>> model.parents_
    {'differ': (), 'a': ('differ',), 'b': ('differ', 'a')}
    >>> model.explain(X.iloc[1])["contribution"].round(2).to_dict()
    {'differ': 0.0, 'a': 0.0, 'b': 3.04}
    """

    def __init__(
        self,
        structure: str = "tan",
        max_parents: int = 3,
        alpha: float = 0.5,
        parameters: str = "counts",
        l2: float = 1.0,
        missing: str = "auto",
    ):
        self.structure = structure
        self.max_parents = max_parents
        self.alpha = alpha
        self.parameters = parameters
        self.l2 = l2
        self.missing = missing

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the bins, then the graph, then the tables."""
        fit_together([self], X, y)
        return self

    def _learn(self, training: Training, cases: Cases, score: Score) -> None:
        structure = check_choice("structure", self.structure, STRUCTURES)
        max_parents = check_count("max_parents", self.max_parents, 2 if structure == "tan" else 1)
        parameters = check_choice("parameters", self.parameters, ("counts", "discriminative"))
        l2 = check_number("l2", self.l2, positive=True)
        self._sums_out(are_probabilities=parameters == "counts")
        target = training.target

        self._adopt(training)

        def affordable(child: Node, parents: tuple[Node, ...]) -> float:
            shape = cases.shape((*parents, child))
            # A column as wide as an identifier is not passed over, but refused by name.
            if len(parents) > 1 and prod(shape) > MAX_CELLS and max(shape) <= MAX_LEVELS:
                return -np.inf
            return score(child, parents)

        self.parents_ = learn_structure(structure, cases, target, affordable, max_parents)
        self._are_probabilities = parameters == "counts"
        if parameters == "counts":
            self._factors = counted_factors(cases, self.parents_, self.alpha)
        else:
            if self.missing != "mode":
                self._averaged = even_shares(cases, training.observed, target)
            self._factors = discriminative_factors(
                cases, self.parents_, target, l2, training.observed, self._averaged
            )

    def _sums_out(self, are_probabilities: bool) -> bool:
        if check_choice("missing", self.missing, ("auto", "marginalize", "mode")) == "marginalize":
            _require_joint(are_probabilities, 'sum a value out, as missing="marginalize" asks')
        return are_probabilities and self.missing != "mode"

    def _log_scores(self, table: Table) -> np.ndarray:
        if not self._sums_out(self._are_probabilities):
            return super()._log_scores(table)
        log_odds = GapSummer(self._factors, self.class_node_).log_odds(self._coder.observed(table))
        return np.vstack([np.zeros(len(table)), log_odds]).T

    def _as_terms(self, columns: list[Input], positive: int) -> tuple[float, list[Any]]:
        if not self._sums_out(self._are_probabilities):
            return super()._as_terms(columns, positive)
        return summed_terms(self._factors, self.class_node_, positive, self._axes(columns))

    def _contributions(self, table: Table, a: int, b: int) -> dict[Node, dict[str, Any]]:
        codes = {x: states[0] for x, states in self._coder.observed(table).items()}
        if not self._sums_out(self._are_probabilities) or MISSING not in codes.values():
            return super()._contributions(table, a, b)
        target, order = self.class_node_, topological_order(self.parents_)
        # Row i knows the findings up to the i-th node, so each row adds one to the row before.
        steps = np.arange(len(order))
        so_far = {
            x: np.where(steps >= i, codes.get(x, MISSING), MISSING) for i, x in enumerate(order)
        }
        log_p = log_joint(self._factors, target, so_far, forget=True)
        log_odds = np.where(steps >= order.index(target), log_p[:, a] - log_p[:, b], 0)
        change = dict(zip(order, np.diff(log_odds, prepend=0), strict=True))
        state = {x: "(missing)" if k == MISSING else self.states_[x][k] for x, k in codes.items()}
        return {
            x: {
                "state": state.get(x, ""),
                "given": ", ".join(f"{p}: {state[p]}" for p in parents if p in state),
                "contribution": 0.0 if codes.get(x) == MISSING else change[x],
            }
            for x, parents in self.parents_.items()
            # Through a missing parent, a node outside the Markov blanket can speak too.
            if target in (*parents, x) or abs(change[x]) > 1e-12
        }

    def query(self, column: Node, evidence: Mapping[Any, Any] | None = None) -> pd.Series:
        r"""P(column | evidence), by variable elimination (the chapter on inference).

        .. math:: P(q \mid e) \propto \sum_h \prod_i P(x_i \mid \Pi_i)

        Parameters
        ----------
        column : a column's name, or ``class_node_``
        evidence : dict, optional
            ``{column: value}``, which may include the class. A numeric column takes a number or
            the name of a bin. Columns that are left out, None or NaN are summed out. A category
            that the network does not have is an error.

        Returns
        -------
        Series
            The probability of each of the column's ``states_``.

        Examples
        --------
        >>> X = pd.DataFrame({"a": list("0011") * 10, "b": list("0101") * 10})
        >>> model = BayesNetClassifier("tan").fit(X, (X.a != X.b).rename("differ"))
        >>> model.query("b", {"a": "0", "differ": True}).round(2).to_dict()
        {'0': 0.05, '1': 0.95}
        """
        check_is_fitted(self)
        _require_joint(self._are_probabilities, "answer a query")
        if not isinstance(evidence, Mapping | pd.Series | None):
            raise ValueError(f"evidence must be a dict of column: value, not {evidence!r}.")
        findings = {} if evidence is None else dict(evidence)
        nodes = list(self.states_)
        if unknown := [x for x in (column, *findings) if x not in nodes]:
            raise ValueError(f"The network has no column {unknown}; it has {nodes}.")
        codes = {x: self._state_number(x, value) for x, value in findings.items()}
        p = posterior(self._factors, column, {x: k for x, k in codes.items() if k != MISSING})
        states = pd.Index(self.states_[column], name=column, tupleize_cols=False)
        return pd.Series(p, index=states, name="probability")

    def _state_number(self, node: Node, value: Any) -> int:
        """Read one value of the evidence as a prediction would read it, or as a bin's name."""
        states = self.states_[node]
        if pd.api.types.is_list_like(value) and not isinstance(value, tuple):
            raise ValueError(f"The evidence on {node!r} must be one value, not {value!r}.")
        if pd.isna(value) or node in self._schema.empty:
            return MISSING
        if isinstance(value, str) and value in states:
            return states.index(value)
        schema = Schema([node], [None if node in self.cuts_ else states], from_frame=False)
        table = encode_like(pd.Series([value]).to_frame(node), schema, "query")
        (code,) = self._coder.observed(table)[node]
        if code == MISSING:
            raise ValueError(
                f"The evidence that {node!r} is {value!r} is impossible in this network, where "
                f"its states are {first_few(states, 10)}."
            )
        return int(code)

    def sample(self, n_rows: int, random_state: Seed = None) -> pd.DataFrame:
        """Draw rows from the network, class included. A numeric column shows its bin's name."""
        check_is_fitted(self)
        _require_joint(self._are_probabilities, "be sampled")
        n_rows = check_count("n_rows", n_rows, 1)
        drawn = draw_cases(self._factors, n_rows, check_random_state(random_state))
        return pd.DataFrame(
            {
                node: pd.Categorical.from_codes(np.asarray(drawn[node]), states)
                for node, states in self.states_.items()
            }
        )


def _require_joint(are_probabilities: bool, purpose: str) -> None:
    if not are_probabilities:
        raise ValueError(
            f"A discriminative fit does not model P(x), so it cannot {purpose}: "
            'refit with parameters="counts".'
        )


def fit_together(models: Iterable[BayesNetClassifier], X: Any, y: Any) -> None:
    """Fit several networks to the same rows, finding the bins and each family's score once."""
    training = Training(X, y, StateCoder())

    @cache
    def scored(alpha: float, fills: bool) -> tuple[Cases, Score]:
        cases = training.cases
        if not fills:
            cases = SharedCases.of_gaps(cases, training.observed, training.target, alpha)
        return cases, bayesian_score(cases, alpha)

    for model in models:
        alpha = check_number("alpha", model.alpha, positive=True)
        model._learn(training, *scored(alpha, model.missing == "mode"))
