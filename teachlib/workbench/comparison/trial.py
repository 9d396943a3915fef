"""Running a plan: every method on every fold."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import clone

from teachlib.decisions.metrics import Confusion
from teachlib.thresholding.splits import Split
from teachlib.validation.folds import Validation, measure
from teachlib.validation.parallel import run_tasks
from teachlib.workbench.comparison.lineup import AT_RANDOM, BASELINES, Entry
from teachlib.workbench.comparison.plan import Plan
from teachlib.workbench.rules.calibrated import CalibratedRule
from teachlib.workbench.rules.goal import riskiest


def run_trial(plan: Plan, methods: Mapping[str, Entry], jobs: int, progress: bool) -> Validation:
    """As ``compare_methods``, with the goal's measures, at its base rate and within its capacity.

    A held-out row also has a ``place``: the share of its fold's training rows that outscore it.
    """
    data = plan.X, plan.y, plan.groups, plan.times
    tasks = {
        (name, fold): partial(_test, entry.estimator, split, *data)
        for name, entry in list(methods.items())[::-1]  # the slowest first, so none is left over
        if entry.estimator is not None
        for fold, split in enumerate(plan.splits)
    }
    done = dict(run_tasks(tasks, jobs, progress="Comparing" if progress else None))
    folds, held_out = [], []
    for name in methods:
        for fold, (_, test) in enumerate(plan.splits):
            blind = {"called": name != BASELINES[0], "margin": 0.0, "place": 0.5}
            threshold, scores = done.get((name, fold), (np.nan, blind))
            key, truth = {"method": name, "fold": fold}, plan.y.to_numpy()[test] == 1
            rows = pd.DataFrame({**key, "row": test, "truth": truth, **scores})
            if name != AT_RANDOM:
                rows["called"] = within_capacity(plan, rows)
                held_out.append(rows.assign(score=expit(rows["margin"])))
            folds.append({**key, "threshold": threshold, **_measures(plan, rows, name)})
    return Validation(pd.DataFrame(folds), pd.concat(held_out, ignore_index=True))


def fitted(
    rule: CalibratedRule, X: pd.DataFrame, y: pd.Series, groups: Any, times: Any, rows: Any
) -> CalibratedRule:
    """A fresh copy of the rule, fitted to these rows."""
    splitting = (None if given is None else given[rows] for given in (groups, times))
    return clone(rule).fit(X.iloc[rows], y.iloc[rows], *splitting)


def within_capacity(plan: Plan, rows: pd.DataFrame) -> np.ndarray:
    """One fold's flags, cut as ``predict`` would cut them if the fold were a batch."""
    called, goal = rows["called"].to_numpy(), plan.goal
    if not goal.capacity:
        return called
    # Of equal rows the earlier go first, and a file may be sorted by class.
    order = np.random.default_rng(plan.seed).permutation(len(rows))
    shuffled = rows.iloc[order]
    weights = goal.weights(shuffled["truth"].to_numpy())
    return called & riskiest(shuffled["margin"].to_numpy(), goal.capacity, weights)[order.argsort()]


def _test(
    rule: CalibratedRule, split: Split, X: pd.DataFrame, y: pd.Series, groups: Any, times: Any
) -> tuple[float, dict[str, np.ndarray]]:
    train, test = split
    rule = fitted(rule, X, y, groups, times, train)
    margins, on_log_odds = rule.log_odds(X), rule.scale_ == "log-odds"
    seen, margins = np.sort(margins[train]), margins[test]
    below = (seen.searchsorted(margins, "left") + seen.searchsorted(margins, "right")) / 2
    called = (margins if on_log_odds else expit(margins)) > rule.threshold_
    scores = {"called": called, "margin": margins, "place": (len(seen) - below) / len(seen)}
    return expit(rule.threshold_) if on_log_odds else rule.threshold_, scores


def _measures(plan: Plan, rows: pd.DataFrame, name: str) -> dict[str, float]:
    truth, called, goal = rows["truth"].to_numpy(), rows["called"].to_numpy(), plan.goal
    tp, fp, _, _ = cells = Confusion.of(truth, called, goal.weights(truth))
    if name == AT_RANDOM:  # A lot keeps, on average, that share of the flags of flagging every row.
        kept: Any = goal.capacity
        cells = Confusion(tp * kept, fp * kept, tp * (1 - kept), fp * (1 - kept))
    found = measure(truth, rows["margin"].to_numpy(), called) | cells._asdict()
    found |= {"f1": cells.score("f1"), "gmean": cells.score("gmean")}
    found |= {"recall": cells.recall, "precision": cells.precision}
    if goal.costs:
        found["cost"] = cells.score("cost", costs=goal.costs)
    if goal.capacity or goal.min_recall:
        found["flag_rate"] = (cells.tp + cells.fp) / sum(cells)
    return {key: np.asarray(value).item() for key, value in found.items()}
