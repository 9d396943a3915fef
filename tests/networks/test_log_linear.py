"""The log-linear network, against numerical integration, scikit-learn and known truths."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats
from sklearn.linear_model import LogisticRegression

import teachlib as tl
from teachlib.networks import log_linear, ridge
from teachlib.networks.smoothing import evidence_bound, fine_cuts, log_evidence


def test_evidence_is_close_to_the_integrated_likelihood():
    n, ill = np.array([2000, 2000]), np.array([440, 360])
    A, p, l2 = np.array([[0.5], [-0.5]]), 0.2, 2.0

    def ratio(u):
        moved = stats.binom.logpmf(ill, n, special.expit(special.logit(p) + A[:, 0] * u))
        return np.exp((moved - stats.binom.logpmf(ill, n, p)).sum()) * stats.norm.pdf(
            u, 0, l2**-0.5
        )

    exact = np.log(integrate.quad(ratio, -2, 2, points=[0.25])[0])
    assert log_evidence(A, ill - n * p, n * p * (1 - p), l2) == pytest.approx(exact, abs=0.02)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 999), st.integers(1, 12), st.integers(1, 12), st.floats(0.05, 20))
def test_the_bound_is_never_below_the_evidence_and_is_exact_for_few_weights(seed, a, b, l2):
    rng = np.random.default_rng(seed)
    A, B = (rng.normal(size=(k + 1, k)) * 0.4 ** np.arange(k) for k in (a, b))
    r, h = rng.normal(size=len(A) * len(B)), rng.exponential(size=len(A) * len(B))
    K = np.kron(A, B)
    H, g = K.T @ np.diag(h) @ K + l2 * np.eye(a * b), K.T @ r
    exact = g @ np.linalg.solve(H, g) / 2 - np.linalg.slogdet(H / l2).logabsdet / 2
    slack = evidence_bound(A, B, r, h, l2) - exact
    assert -1e-9 < slack < (1e-9 if max(a, b) <= 6 else np.inf)


@pytest.mark.parametrize("classes", [2, 3])
def test_passing_over_hopeless_arcs_changes_none(monkeypatch, classes):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1500, 7))
    z = X[:, 0] * X[:, 1] + 0.5 * X[:, 2] * X[:, 3] + rng.logistic(size=1500)
    y = np.digitize(z, [1, -1][: classes - 1])
    quick = tl.LogLinearNetwork(min_evidence=0).fit(X, y).arcs_
    monkeypatch.setattr(log_linear, "evidence_bound", lambda *_: np.inf)
    monkeypatch.setattr(log_linear, "steepest_first", lambda A, _: A)
    assert quick == pytest.approx(tl.LogLinearNetwork(min_evidence=0).fit(X, y).arcs_)
    assert 0 < len(quick) < 14


def test_without_arcs_it_is_ridge_logistic_regression_on_steps():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"dose": rng.normal(size=400), "ward": rng.choice(list("abc"), 400)})
    y = rng.random(400) < special.expit(np.sin(2 * X.dose) + (X.ward == "a") - 1)
    model = tl.LogLinearNetwork(l2=2.0, arcs_per_column=0).fit(X, y)
    cuts = model.cuts_["dose"]
    steps = (X[["dose"]].to_numpy() > cuts) * 2 / np.sqrt(len(cuts))
    features = np.hstack([steps, pd.get_dummies(X.ward)])
    peer = LogisticRegression(C=1 / 2.0, tol=1e-10, max_iter=1000).fit(features, y)
    np.testing.assert_allclose(model.predict_proba(X), peer.predict_proba(features), atol=1e-4)


def test_the_steps_of_a_fit_hardly_grow_with_the_rows(monkeypatch):
    steps, real = [], ridge.cross_entropy
    monkeypatch.setattr(ridge, "cross_entropy", lambda z, y: steps.append(len(y)) or real(z, y))
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30_000, 6)).cumsum(axis=1)
    y = rng.random(30_000) < special.expit(X[:, 2] - X[:, 4] - 3)
    for rows in (1000, 30_000):
        tl.LogLinearNetwork(arcs_per_column=0).fit(X[:rows], y[:rows])
    assert steps.count(30_000) < 1.5 * steps.count(1000)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_one_real_interaction(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(3000, 4)), columns=list("abcd"))
    y = rng.random(3000) < special.expit(X.a + 1.5 * np.sign(X.b * X.d) - 2)
    model = tl.LogLinearNetwork().fit(X, y)
    assert list(model.arcs_) == [("b", "d")]
    assert model.parents_["d"] == ("class", "b")
    log_p = model.predict_log_proba(X.head(1))[0]
    assert model.explain(X.head(1)).contribution.sum() == pytest.approx(log_p[1] - log_p[0])


def test_missing_values_are_evidence_and_units_are_not():
    data = tl.load_dataset("hypothyroid")
    X = data.X[["age", "sex", "TSH", "FTI"]].assign(empty=np.nan, same=1.0)
    rescaled = X.assign(TSH=X.TSH * 1e-6, FTI=X.FTI * 37)
    model = tl.LogLinearNetwork().fit(X, data.y)
    again = tl.LogLinearNetwork().fit(rescaled, data.y)
    np.testing.assert_allclose(model.predict_proba(X), again.predict_proba(rescaled), atol=1e-9)
    assert model.states_["TSH"][-1] == "(missing)"


def test_fine_cuts_never_split_a_tie():
    x = np.array([0, 0, 0, 0, 0, 1, 2, 3, np.nan])
    assert fine_cuts(x, np.array([0, 1] * 4 + [0]), n_bins=4).tolist() == [0.5, 1.5]


def test_half_f1_rule_finds_the_known_threshold_for_calibrated_scores():
    rng = np.random.default_rng(0)
    p = rng.random(20_000)
    X, y = special.logit(p)[:, None], rng.random(20_000) < p
    rule = tl.OptimalThresholdClassifier(LogisticRegression(), rule="half_f1", random_state=0)
    assert rule.fit(X, y).threshold_ == pytest.approx(0.381966, abs=0.005)
    with pytest.raises(ValueError, match="half_f1"):
        rule.set_params(metric="gmean").fit(X, y)
