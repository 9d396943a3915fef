"""The best threshold for a set of scores, found exactly."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachlib.decisions.metrics import Confusion
from teachlib.encoding.labels import check_weights, encode_labels, positive_index


class BestThreshold(NamedTuple):
    """A threshold, and what the rule ``scores > threshold`` scores.

    Examples
    --------
    >>> best_threshold([0, 1], [0.25, 0.75])
    BestThreshold(threshold=0.5, score=1.0)
    """

    threshold: float
    score: float


def cells_from(cuts: np.ndarray, positives: np.ndarray, negatives: np.ndarray) -> Confusion:
    """The cells of each rule "score ≥ cut", from each class's sorted scores."""
    fn = np.searchsorted(positives, cuts)  # how many positives lie below each cut
    tn = np.searchsorted(negatives, cuts)
    return Confusion(tp=len(positives) - fn, fp=len(negatives) - tn, fn=fn, tn=tn)


def best_cut(
    positives: np.ndarray, negatives: np.ndarray, merit: Callable[[Confusion], np.ndarray]
) -> tuple[float, float]:
    """The cut for which "score ≥ cut" has most merit, and that merit."""
    # Admitting a negative never helps, so the best rule stops at a positive's
    # score, or raises no alarm at all. The strictest rule comes first.
    cuts = np.append(positives, np.inf)[::-1]
    merits = merit(cells_from(cuts, positives, negatives))
    most = merits.max()
    best = np.argmax(merits >= most - 1e-14 * abs(most))  # the first of any ties
    return cuts[best], merits[best]


def best_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    metric: str = "f1",
    pos_label: Hashable = None,
    beta: float = 1.0,
    costs: Any = None,
    sample_weight: ArrayLike | None = None,
) -> BestThreshold:
    """The threshold at which the rule ``scores > threshold`` does best.

    See the chapter on thresholds.

    This is Figure 3 of Thai-Nghe et al. with each row sorted once, in place of a pass over
    the rows for each candidate. The threshold lies midway between the last score called
    positive and the next one down. Of equally good rules, the one with fewest alarms wins.

    Parameters
    ----------
    y_true, scores : arrays of shape (n,)
        Two-class labels, and scores that are higher for the positive class.
    metric : {"f1", "fbeta", "gmean", "cost"}
        ``"cost"`` minimises the mean cost of a row; the others are maximised.
    pos_label : optional
        Needed unless the labels are 0/1, ±1 or boolean.
    beta : float
        For ``"fbeta"``.
    costs : pair or 2 × 2 array
        For ``"cost"``: (false positive, false negative), or a matrix as in :func:`bayes_risk`.
    sample_weight : array of shape (n,), optional
        A row of weight 2 counts as two rows.

    Examples
    --------
    >>> best_threshold([0, 0, 1, 1], [0.2, 0.2, 0.8, 0.8])
    BestThreshold(threshold=0.5, score=1.0)
    """
    scores, is_positive = _checked(y_true, scores, pos_label)
    weights = None
    if sample_weight is not None:
        weights = check_weights(sample_weight, is_positive.astype(int))
    counted = True if weights is None else weights > 0
    sides = (is_positive & counted, ~is_positive & counted)
    positives, negatives = (np.sort(scores[side]) for side in sides)
    sign = -1 if metric == "cost" else 1

    def merit(cells: Confusion) -> np.ndarray:
        if weights is not None:
            cells = _weighted(cells, *(weights[side][np.argsort(scores[side])] for side in sides))
        return sign * cells.score(metric, beta, costs)

    cut, most = best_cut(positives, negatives, merit)
    threshold = _just_below(scores.dtype.type(cut), positives, negatives)
    return BestThreshold(threshold, float(sign * most))


def threshold_sweep(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Hashable = None
) -> pd.DataFrame:
    """Every distinct rule ``scores > threshold``, from all alarms to none.

    See the chapter on thresholds.

    Examples
    --------
    >>> threshold_sweep([0, 1, 1], [0.1, 0.4, 0.8])[["threshold", "tp", "fp", "f1"]].round(2)
       threshold  tp  fp    f1
    0       -inf   2   1  0.80
    1        0.1   2   0  1.00
    2        0.4   1   0  0.67
    3        0.8   0   0  0.00
    """
    positives, negatives = sorted_by_class(y_true, scores, pos_label)
    distinct = np.union1d(positives, negatives)
    cells = cells_from(np.append(distinct, np.inf), positives, negatives)
    rates = {name: getattr(cells, name) for name in ("precision", "recall", "specificity")}
    merits = {name: cells.score(name) for name in ("f1", "gmean")}
    return pd.DataFrame(
        {"threshold": np.append(-np.inf, distinct), **cells._asdict(), **rates, **merits}
    )


def sorted_by_class(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Hashable
) -> tuple[np.ndarray, np.ndarray]:
    """The positives' scores and the negatives' scores, each in rising order."""
    scores, is_positive = _checked(y_true, scores, pos_label)
    return np.sort(scores[is_positive]), np.sort(scores[~is_positive])


def _weighted(cells: Confusion, of_positives: np.ndarray, of_negatives: np.ndarray) -> Confusion:
    """Counts of rows as their total weights, given each class's weights in order of score."""
    positive, negative = (np.append(0, w.cumsum()) for w in (of_positives, of_negatives))
    fn, tn = positive[cells.fn], negative[cells.tn]
    return Confusion(tp=positive[-1] - fn, fp=negative[-1] - tn, fn=fn, tn=tn)


def check_scores(scores: ArrayLike) -> np.ndarray:
    """One finite number a row."""
    scores = np.asarray(scores)
    if scores.dtype.kind != "f":
        try:
            scores = scores.astype(float)
        except (TypeError, ValueError):
            raise ValueError("scores must be numbers, with none missing.") from None
    if scores.ndim != 1:
        raise ValueError(f"scores must hold one number a row, but has shape {scores.shape}.")
    if not np.isfinite(scores).all():
        raise ValueError("scores holds NaN or an infinite value.")
    return scores


def _checked(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Hashable
) -> tuple[np.ndarray, np.ndarray]:
    scores = check_scores(scores)
    classes, codes = encode_labels(y_true, len(scores), "y_true")
    return scores, codes == positive_index(classes, codes, pos_label, guess=False)


def _just_below(score: Any, positives: np.ndarray, negatives: np.ndarray) -> float:
    """A threshold between ``score`` and the next score down.

    It is worked out in the scores' own precision, in which NumPy will later compare it.
    """
    lower = [side[side < score][-1] for side in (positives, negatives) if side[0] < score]
    if not lower:
        return float(np.nextafter(score, -np.inf, dtype=positives.dtype))
    midpoint = max(lower) / 2 + score / 2
    return float(midpoint if max(lower) <= midpoint < score else max(lower))
