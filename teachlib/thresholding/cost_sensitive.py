"""Method 2: take the threshold from the costs."""

from collections.abc import Hashable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from teachlib.decisions.risk import cost_threshold
from teachlib.encoding.settings import Seed, check_number
from teachlib.thresholding.base import ThresholdRule
from teachlib.thresholding.held_out import validate
from teachlib.thresholding.methods import COST_RATIOS, Cut, method_2


class CostSensitiveClassifier(ThresholdRule):
    r"""A threshold from costs, for two classes (the chapter on Bayes risk).

    This is Method 2 of Thai-Nghe et al.
    Lemma 1 turns a cost ratio into the threshold :math:`\theta = 1 / (1 + \text{ratio})`.

    Parameters
    ----------
    estimator : classifier
        Anything with ``predict_proba``.
    cost_ratio : float or sequence
        The cost of a miss over the cost of a false alarm. Among several, F1 on the pooled
        validation folds chooses, the first in a tie. One number needs no validation.
    cv, pos_label, random_state
        As in :class:`OptimalThresholdClassifier`.

    Attributes
    ----------
    threshold_, cost_ratio_ : float
    candidates_ : DataFrame
        Every ``cost_ratio``, its ``threshold``, its F1 ``score`` (NaN when there was no
        search), and which was ``chosen``.
    estimator_, pos_label_

    Examples
    --------
    >>> from teachlib import NaiveBayes
    >>> X, y = [["cough"]] * 50 + [["none"]] * 150, [1] * 20 + [0] * 180
    >>> rule = CostSensitiveClassifier(NaiveBayes(), cost_ratio=4).fit(X, y)
    >>> rule.threshold_, rule.predict([["cough"], ["none"]])
    (0.2, array([1, 0]))
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        cost_ratio: Any = COST_RATIOS,
        cv: Any = 5,
        pos_label: Hashable = None,
        random_state: Seed = None,
    ):
        self.estimator = estimator
        self.cost_ratio = cost_ratio
        self.cv = cv
        self.pos_label = pos_label
        self.random_state = random_state

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        times: ArrayLike | None = None,
        **fit_params: Any,
    ) -> Self:
        """Choose the ratio if there are several, then fit the model to the rows as they are.

        The arguments are those of :meth:`OptimalThresholdClassifier.fit`.
        """
        if not hasattr(self.estimator, "predict_proba"):
            raise ValueError(
                f"Lemma 1 needs probabilities: {self.estimator!r} has no predict_proba."
            )
        given = np.ravel(self.cost_ratio).tolist()
        ratios = [check_number("cost_ratio", ratio, positive=True) for ratio in given]
        if not ratios:
            raise ValueError("cost_ratio is empty: give at least one ratio.")
        y, extras = self._start(X, y, sample_weight, groups, {"times": times, **fit_params})
        cuts, best = [Cut(cost_threshold(1, ratios[0]), np.nan)], 0
        if len(ratios) > 1:
            held_out = validate(
                self._fit_and_score, X, y, None, "honest", self.cv, self._seed, extras
            )
            cuts, best = method_2(held_out, self.pos_label_, ratios)

        found = pd.DataFrame(cuts).drop(columns="on_log_odds")
        found.insert(0, "cost_ratio", ratios)
        self.candidates_ = found.assign(chosen=found.index == best)
        self.cost_ratio_, self.threshold_ = ratios[best], cuts[best].threshold
        self._finish(X, y, extras)
        return self
