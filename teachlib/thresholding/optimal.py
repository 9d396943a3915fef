"""Method 1: learn the threshold, and the amount of resampling, by cross-validation."""

from collections.abc import Hashable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binom
from sklearn.base import BaseEstimator

from teachlib.decisions.metrics import METRICS
from teachlib.encoding.settings import Seed, check_choice
from teachlib.thresholding.base import ThresholdRule
from teachlib.thresholding.fitting import resample_with
from teachlib.thresholding.held_out import HeldOut, validate
from teachlib.thresholding.methods import RULES, Cut, method_1


class OptimalThresholdClassifier(ThresholdRule):
    """A tuned threshold for two classes (the chapter on thresholds).

    This is Method 1 of Thai-Nghe et al.
    For each sampler, cross-validation scores every row and :func:`best_threshold` picks a
    threshold on the pooled scores. The best sampler, the first in a tie, then resamples all
    the rows for the final model. Pooling needs the folds' models to score on one scale, so a fold
    whose scale is plainly higher than the rest is left out.

    Parameters
    ----------
    estimator : classifier
        Anything with ``predict_proba`` or ``decision_function``. Wrap a fitted model in
        scikit-learn's ``FrozenEstimator`` to get a threshold for it as it is. Tuning cancels
        whatever shifts all log-odds alike, such as the ``priors`` of :class:`NaiveBayes`; to
        weigh the classes, give ``costs``.
    samplers : sequence
        Samplers to choose among; ``None`` stands for no resampling.
    metric, beta, costs
        As in :func:`best_threshold`.
    protocol : {"honest", "paper"}
        ``"honest"`` resamples only the training part of each fold. ``"paper"`` resamples first
        and then splits, as the paper's Figures 2 and 3 are printed.
    cv : int or splitter
        The number of stratified folds; lowered, with a warning, to the size of a small class.
    pos_label : optional
        By default 1 for labels 0/1, ±1 or boolean, and otherwise the rarer class.
    random_state : int, optional
        Seeds the folds, and any sampler or estimator that has no seed of its own.
    rule : {"sweep", "half_f1", "fixed"}
        ``"sweep"`` keeps the threshold that did best. ``"half_f1"`` takes half the best F1
        instead, which is the best threshold for calibrated probabilities (the chapter on
        thresholds) and varies much less. It is only for ``metric="f1"``, and for probabilities.
        ``"fixed"`` leaves the threshold at 1/2, and chooses only the sampler.

    Attributes
    ----------
    threshold_, sampler_, score_
        The winning threshold and sampler, and their score in validation.
    scale_ : {"probability", "margin", "log-odds"}
        What ``threshold_`` and :meth:`positive_score` measure. It is the log-odds only when
        probabilities that round to 1 or 0 would hide a better threshold.
    candidates_ : DataFrame
        Every ``sampler``, its ``threshold`` and ``score``, and which was ``chosen``.
    validation_ : DataFrame
        The ``label`` and ``score`` of each row on which the winning threshold was picked.
    estimator_, pos_label_

    Examples
    --------
    >>> from teachlib import NaiveBayes
    >>> X, y = [["cough"]] * 50 + [["none"]] * 150, [1] * 20 + [0] * 180
    >>> NaiveBayes().fit(X, y).predict([["cough"], ["none"]])
    array([0, 0])
    >>> rule = OptimalThresholdClassifier(NaiveBayes(), random_state=0).fit(X, y)
    >>> rule.predict([["cough"], ["none"]])
    array([1, 0])
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        samplers: Any = (None,),
        metric: str = "f1",
        protocol: str = "honest",
        cv: Any = 5,
        pos_label: Hashable = None,
        random_state: Seed = None,
        beta: float = 1.0,
        costs: Any = None,
        rule: str = "sweep",
    ):
        self.estimator = estimator
        self.samplers = samplers
        self.metric = metric
        self.protocol = protocol
        self.cv = cv
        self.pos_label = pos_label
        self.random_state = random_state
        self.beta = beta
        self.costs = costs
        self.rule = rule

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        times: ArrayLike | None = None,
        **fit_params: Any,
    ) -> Self:
        """Choose the sampler and the threshold, then fit the final model.

        ``sample_weight`` goes to the model, and weighs the rows on which the threshold is chosen.
        Rows of one of the ``groups`` stay in one fold. With ``times``, dates or numbers, each fold
        learns only from rows earlier than those it scores. Other arguments go to the model.
        """
        check_choice("metric", self.metric, METRICS)
        rule = check_choice("rule", self.rule, RULES)
        if rule != "sweep" and not hasattr(self.estimator, "predict_proba"):
            raise ValueError(f'rule="{rule}" needs an estimator of probabilities.')
        if rule == "half_f1" and self.metric != "f1":
            raise ValueError('rule="half_f1" needs metric="f1".')
        samplers = self._checked_samplers()
        y, extras = self._start(X, y, sample_weight, groups, {"times": times, **fit_params})
        cv = list(self.cv) if isinstance(self.cv, Iterator) else self.cv  # each sampler needs it
        validations = [
            validate(self._fit_and_score, X, y, sampler, self.protocol, cv, self._seed, extras)
            for sampler in samplers
        ]
        cuts, best = self._choose(validations)
        while rule == "sweep":
            if (odd := odd_fold(validations[best], cuts[best], self.pos_label_)) is None:
                break
            validations[best] = validations[best].without(odd)
            cuts, best = self._choose(validations)

        cut, held_out, self.sampler_ = cuts[best], validations[best], samplers[best]
        self.scale_ = "log-odds" if cut.on_log_odds else self.scale_
        self.threshold_, self.score_ = cut.threshold, cut.score
        found = pd.DataFrame(cuts).drop(columns="on_log_odds")
        found.insert(0, "sampler", [repr(sampler) for sampler in samplers])
        self.candidates_ = found.assign(chosen=found.index == best)
        scores = cut.compared(held_out.scores)
        self.validation_ = pd.DataFrame({"label": held_out.labels, "score": scores})
        self._finish(*resample_with(self.sampler_, X, y, extras, self._seed))
        return self

    def _choose(self, validations: list[HeldOut]) -> tuple[list[Cut], int]:
        return method_1(validations, self.pos_label_, self.rule, self.metric, self.beta, self.costs)

    def _checked_samplers(self) -> list[Any]:
        given = self.samplers
        samplers = list(given) if isinstance(given, list | tuple) else [given]
        if not samplers or not all(s is None or hasattr(s, "fit_resample") for s in samplers):
            raise ValueError(f"samplers must list samplers, or None for none; it is {given!r}.")
        return samplers


def odd_fold(held_out: HeldOut, cut: Cut, positive: Hashable) -> int | None:
    """A fold whose model plainly scores on a higher scale than the others, if there is one.

    It has far more than its share of the alarms, and even its negatives have twenty times the
    odds of the others'. The others must be two or more, and have both classes.
    """
    folds, margins = held_out.folds, held_out.scores[:, 1]
    sizes, negative = np.bincount(folds), held_out.labels != positive
    alarms = np.bincount(folds, cut.compared(held_out.scores) > cut.threshold)
    chance = binom.sf(alarms - 1, alarms.sum(), sizes / sizes.sum())
    odd = int(chance.argmin())
    own, others = margins[negative & (folds == odd)], margins[negative & (folds != odd)]
    enough = np.count_nonzero(sizes) > 2 and not negative[folds != odd].all()
    if chance[odd] > 1e-5 or not (enough and len(own) and len(others)):
        return None
    return odd if np.median(own) - np.median(others) > 3 else None
