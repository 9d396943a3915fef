"""Methods 1 and 2 of Thai-Nghe et al.: from held-out scores to a choice.

See the chapter on thresholds.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from teachlib.decisions.metrics import Confusion
from teachlib.decisions.risk import break_even
from teachlib.decisions.sweep import best_threshold
from teachlib.thresholding.held_out import HeldOut
from teachlib.thresholding.scores import is_rounded

RULES = ("sweep", "half_f1", "fixed")

COST_RATIOS = (2, 4, 16, 64, 256)
"""The ratios that Thai-Nghe et al. search."""


class Cut(NamedTuple):
    """A threshold, on the model's scores or on their log-odds, and its score in validation."""

    threshold: float
    score: float
    on_log_odds: bool = False

    def compared(self, scores: np.ndarray) -> np.ndarray:
        """The column of ``positive_scores`` that the threshold applies to."""
        return scores[:, int(self.on_log_odds)]

    @property
    def as_score(self) -> float:
        """The threshold on the model's own scale, where it may round to 0 or 1."""
        return float(expit(self.threshold)) if self.on_log_odds else self.threshold


def method_1(
    validations: Sequence[HeldOut],
    positive: Hashable,
    rule: str = "sweep",
    metric: str = "f1",
    beta: float = 1.0,
    costs: Any = None,
) -> tuple[list[Cut], int]:
    """Given each sampler's held-out scores: each one's cut, and which is best (first in a tie)."""
    sign = -1 if metric == "cost" else 1

    def find_cut(held_out: HeldOut) -> Cut:
        truth, weights = held_out.labels == positive, held_out.weights
        p, log_odds = held_out.scores.T
        if rule == "fixed":
            return Cut(0.5, float(Confusion.of(truth, p > 0.5, weights).score(metric, beta, costs)))
        cut = Cut(*best_threshold(truth, p, metric, True, beta, costs, weights))
        if is_rounded(p).any():  # rounding may have tied rows that the best cut would part
            finer = Cut(*best_threshold(truth, log_odds, metric, True, beta, costs, weights), True)
            cut = finer if sign * (finer.score - cut.score) > 1e-12 else cut
        return Cut(cut.score / 2, cut.score) if rule == "half_f1" else cut

    cuts = [find_cut(held_out) for held_out in validations]
    return cuts, int(np.argmax([sign * cut.score for cut in cuts]))


def method_2(
    held_out: HeldOut, positive: Hashable, ratios: Sequence[float]
) -> tuple[list[Cut], int]:
    """Each cost ratio's cut, and which has the best held-out F1 (the first in a tie)."""
    truth, p = held_out.labels == positive, held_out.scores[:, 0]
    thresholds, f1 = rate_cost_ratios(ratios, truth, p, held_out.weights)
    return [Cut(*pair) for pair in zip(thresholds, f1, strict=True)], int(np.argmax(f1))


def rate_cost_ratios(
    ratios: Sequence[float], truth: np.ndarray, p: np.ndarray, weights: np.ndarray | None = None
) -> tuple[list[float], list[float]]:
    """Each cost ratio's threshold, and the F1 that it earns on these rows."""
    thresholds = [break_even(c_fp=1.0, c_fn=ratio) for ratio in ratios]
    cells = [Confusion.of(truth, p > theta, weights) for theta in thresholds]
    return thresholds, [float(rule.score("f1")) for rule in cells]
