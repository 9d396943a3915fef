"""Bayes risk, and the threshold that minimises it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from teachlib.encoding.settings import check_number, check_probabilities


def risks(P: np.ndarray, C: np.ndarray) -> np.ndarray:
    """R(a | x) = Σ_c P(c | x) C(a, c), for each row x and each action a."""
    return P @ C.T


def break_even(c_fp: float, c_fn: float, c_tp: float = 0, c_tn: float = 0) -> float:
    """θ, the probability at which the two actions have the same risk."""
    regret_of_alarm = c_fp - c_tn
    regret_of_miss = c_fn - c_tp
    return regret_of_alarm / (regret_of_alarm + regret_of_miss)


def bayes_risk(proba: ArrayLike, costs: Any) -> np.ndarray:
    r"""The expected cost of each action, :math:`R(i \mid x) = \sum_j P(j \mid x)\,C(i, j)`.

    Derived in the chapter on Bayes risk; Eq. 1 of Thai-Nghe et al.

    Parameters
    ----------
    proba : array of shape (n, k)
        Class probabilities. With two classes, the n probabilities of class 1 will do.
    costs : array of shape (actions, k)
        ``costs[i, j]`` is the cost of action ``i`` when the truth is ``j``. Rows beyond the
        first k are further actions, such as referring the case to someone else.

    Examples
    --------
    >>> bayes_risk([[0.75, 0.25]], [[0, 5], [1, 0]])
    array([[1.25, 0.75]])
    """
    proba, costs = check_probabilities("proba", proba), check_costs(costs)
    if proba.ndim == 1:
        proba = np.column_stack([1 - proba, proba])
    if proba.ndim != 2 or proba.shape[1] != costs.shape[1] or len(proba) == 0:
        raise ValueError(
            f"proba has shape {proba.shape}; it needs at least one row, and one column for each "
            f"of the {costs.shape[1]} columns of costs."
        )
    if not np.allclose(proba.sum(axis=1), 1, atol=1e-4):
        raise ValueError("Each row of proba must sum to 1.")
    return risks(proba, costs)


def cost_threshold(
    false_positive: float, false_negative: float, true_positive: float = 0, true_negative: float = 0
) -> float:
    r"""The probability above which calling a row positive has the lower risk.

    .. math:: \theta = \frac{c_{FP} - c_{TN}}{(c_{FP} - c_{TN}) + (c_{FN} - c_{TP})}

    With right answers free, this is Lemma 1 of Thai-Nghe et al. (the chapter on Bayes risk).

    Examples
    --------
    >>> cost_threshold(false_positive=1, false_negative=4)
    0.2
    """
    c_fp = check_number("false_positive", false_positive)
    c_fn = check_number("false_negative", false_negative)
    c_tn = check_number("true_negative", true_negative)
    c_tp = check_number("true_positive", true_positive)
    if c_fp < c_tn or c_fn < c_tp or (c_fp == c_tn and c_fn == c_tp):
        raise ValueError(
            "These costs give no threshold: false_positive must be at least true_negative, "
            "false_negative at least true_positive, and one of the two mistakes must cost more."
        )
    return break_even(c_fp, c_fn, c_tp, c_tn)


def check_costs(costs: Any) -> np.ndarray:
    """A matrix of finite costs, none of them negative."""
    costs = np.asarray(costs, dtype=float)
    if costs.ndim != 2:
        raise ValueError(f"costs must be a matrix with one row an action, not shape {costs.shape}.")
    if not (np.isfinite(costs) & (costs >= 0)).all():
        raise ValueError("costs must be finite and not negative.")
    return costs
