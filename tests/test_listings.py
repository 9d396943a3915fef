"""The book lists only short plain functions, and they are the ones that teachlib runs."""

import ast
import inspect
import pkgutil
import re
import sys

import numpy as np
import pandas as pd
import pytest

import teachlib as tl
from press import ROOT
from press.sources.outline import Outline
from teachlib.listings import source
from teachlib.validation.rates import Rate

OUTLINE = Outline(ROOT)
LISTED = sorted({name for page in OUTLINE.chapters.values() for name in OUTLINE.listings(page)})


@pytest.mark.parametrize("chapter", OUTLINE.chapters)
def test_every_listing_of_a_chapter_is_found(chapter):
    page = OUTLINE.chapters[chapter]
    calls = re.findall(r"listings\.show\(|listings import", OUTLINE.text(page.docname))
    assert len(calls) == len(OUTLINE.listings(page)), 'write teachlib.listings.show("a:b"), once'


@pytest.mark.parametrize("name", LISTED)
def test_a_listing_is_a_short_plain_function(name):
    function, code = pkgutil.resolve_name(name), source(name)
    assert inspect.isfunction(function) and function.__qualname__.isidentifier()
    assert not any(isinstance(node, ast.Raise | ast.Try) for node in ast.walk(ast.parse(code)))
    assert not re.search(r"\b_?check\w*\(|isnan|isinstance|MISSING", code)
    assert len(code.splitlines()) <= 20
    assert max(map(len, code.splitlines())) <= 84


def use_teachlib():
    """A little of everything, through the names that a user calls."""
    rng = np.random.default_rng(0)
    y = np.arange(120) % 4 == 0
    x = rng.normal(2 * y)
    X = pd.DataFrame({"x": x, "a": x + rng.normal(size=120) > 1, "b": rng.choice([*"pq"], 120)})
    models = [
        tl.LogisticRegression(l2=0.1),
        tl.LogisticRegression("gd", l2=0.1),
        tl.LogisticRegression("gd", l1=0.1),
        tl.BoostedTables(0, rounds=2),
        tl.CostSensitiveClassifier(tl.NaiveBayes(), cv=2, random_state=0),
        tl.OptimalThresholdClassifier(tl.NaiveBayes(), [tl.SMOTE()], cv=2, random_state=0),
    ]
    network, states = tl.BayesNetClassifier("tan").fit(X, y), X[["a", "b"]].assign(y=y)
    graph, p = network.parents_, models[0].fit(X, y).predict_proba(X)[:, 1]
    return [
        [model.fit(X, y).predict_proba(X).tolist() for model in models],
        tl.LogLinearNetwork().fit(X, X.a == (X.b == "p")).arcs_,
        tl.TomekLinks().fit(X, y).links_.tolist(),
        network.query("a").tolist(),
        (tl.k2(states, list(states), 2), tl.hill_climb(states, 2), tl.exact_search(states, 2)),
        (tl.markov_blanket(graph, "a"), tl.markov_equivalent(graph, graph)),
        (tl.bayes_risk(p, [[0, 5], [1, 0]]).tolist(), tl.cost_threshold(1, 5)),
        (tl.auc_interval(y, x), tl.mcnemar_test(y, x > 1), tl.recall_threshold(y, x, 0.5)),
        (tl.estimate_prior(p[:50], 0.25), Rate.of(y, np.arange(120) // 3)),
        (tl.paired_t_test(x[:9], x[9:18]), tl.wilcoxon_test(x[:9], x[9:18])),
        tl.holm([0.04, 0.01]).tolist(),
    ]


def test_teachlib_runs_on_the_code_that_is_shown(monkeypatch):
    expected, called = use_teachlib(), set()
    for name in LISTED:
        function, scope = pkgutil.resolve_name(name), {}
        exec(compile(source(name), name, "exec"), function.__globals__, scope)
        monkeypatch.setattr(function, "__code__", scope[function.__name__].__code__)
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
    try:
        found = use_teachlib()
    finally:
        sys.setprofile(None)
    assert found == expected
    assert not set(LISTED) - called
