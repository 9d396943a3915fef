"""Work each explorable, and compare what it shows with teachlib's public functions."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.stats import norm

import teachlib as tl
from press.browsing import settle
from teachlib.explorables import beliefs, descent, evidence, k2, rarity, samplers, threshold
from teachlib.networks.inference import posterior

pytestmark = pytest.mark.browser
PAGES = {
    "threshold": "book/decisions/bayes-risk.html",
    "base-rate": "book/decisions/curves.html",
    "descent": "book/probabilities/logistic-regression.html",
    "rarity": "book/imbalance/rarity.html",
    "samplers": "book/imbalance/smote-tomek.html",
    "k2": "book/networks/k2.html",
    "beliefs": "book/networks/inference.html",
    "evidence": "book/evidence/beyond.html",
}


class Explorable:
    def __init__(self, visit, name, kind="desktop"):
        self.page = visit(PAGES[name], kind)
        self.root = self.page.locator(f".explorable[data-name='{name}']")

    def control(self, name):
        return self.root.locator(f"[name='{name}']")

    def set(self, **positions):
        for name, position in positions.items():
            self.control(name).fill(str(position))

    def text(self, key):
        settle(self.page)
        return self.root.locator(f"[data-show='{key}']").text_content()

    def number(self, key):
        text = self.text(key).replace("−", "-")
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)

    def plot(self, key, part="data"):
        settle(self.page)
        return self.root.locator(f"[data-plot='{key}']").evaluate(f"plot => plot.{part}")

    def point(self, key, along):
        """The place on the screen that is this far along a plot's x axis, as Plotly drew it."""
        panel = self.root.locator(f"[data-plot='{key}']")
        panel.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
        box, area = panel.bounding_box(), self.plot(key, "_fullLayout._size")
        return box["x"] + area["l"] + along * area["w"], box["y"] + box["height"] / 2


def test_threshold_follows_mouse_and_keyboard(visit):
    view = Explorable(visit, "threshold")
    truth, p = threshold.held_out()

    def agrees(cut, costs):
        cells = tl.Confusion.of(truth, p > cut)
        assert view.plot("scores", "layout.shapes")[0]["x0"] == cut
        assert float(view.text("threshold").split()[-1]) == round(cut, 3)
        assert [view.number(cell) for cell in cells._fields] == list(cells)
        assert view.number("cost") == pytest.approx(cells.score("cost", costs=costs), abs=6e-4)
        assert view.number("recall") == pytest.approx(cells.recall, abs=6e-3)
        assert view.number("precision") == pytest.approx(cells.precision, abs=6e-3)
        assert view.plot("cost", "layout.shapes")[0]["x0"] == tl.cost_threshold(*costs)

    agrees(0.5, (1, 5))
    view.page.mouse.move(*view.point("scores", 0.5))
    view.page.mouse.down()
    view.page.mouse.move(*view.point("scores", 0.3), steps=3)
    agrees(0.3, (1, 5))
    view.page.mouse.up()
    view.control("alarm").press("ArrowRight")
    view.control("miss").press("End")
    view.control("threshold").press("ArrowLeft")
    agrees(0.29, (2, 10))
    view.set(alarm=3, miss=1)
    view.control("jump").press("Enter")
    agrees(0.75, (3, 1))
    for alarm, miss in [(1, 5), (1, 10), (7, 2)]:  # none of these is a whole number of hundredths
        view.set(alarm=alarm, miss=miss)
        view.control("jump").click()
        agrees(alarm / (alarm + miss), (alarm, miss))
    view.set(miss=3)
    agrees(7 / 9, (7, 3))
    view.control("threshold").press("ArrowRight")
    agrees(0.79, (7, 3))


def test_threshold_follows_a_finger(visit):
    view = Explorable(visit, "threshold", "phone")
    view.page.touchscreen.tap(*view.point("cost", 0.8))
    assert view.number("threshold") == pytest.approx(0.8, abs=0.011)
    screen = view.page.context.new_cdp_session(view.page)
    for kind, along in [("touchStart", 0.8), ("touchMove", 0.5), ("touchMove", 0.2)]:
        x, y = view.point("cost", along)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(view.root.locator("[data-show='threshold']")).to_have_text("0.20")


@pytest.mark.parametrize("place", ["[data-plot='cost']", "[name='miss']", "[name='threshold']"])
def test_a_finger_that_scrolls_the_page_changes_no_setting(visit, place):
    view = Explorable(visit, "threshold", "phone")
    part = view.root.locator(place)
    part.evaluate("part => part.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, before, top = part.bounding_box(), view.root.inner_text(), view.page.evaluate("scrollY")
    x, y = box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2
    screen = view.page.context.new_cdp_session(view.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 12]):
        point = {"x": x - step, "y": y - 8 * step}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    view.page.wait_for_function(f"scrollY > {top} + 30")
    settle(view.page)
    assert view.root.inner_text() == before


def test_after_back_the_figure_agrees_with_its_controls(visit, address):
    view = Explorable(visit, "threshold")
    view.set(threshold=20, miss=9)
    cost = view.text("cost")
    view.page.goto(f"{address}search.html")
    view.page.go_back()
    expect(view.control("threshold")).to_have_value("20")
    expect(view.root.locator("[data-show='threshold']")).to_have_text("0.20")
    assert (view.text("miss"), view.text("cost")) == ("9", cost)


def test_base_rate_moves_precision_and_leaves_the_roc_curve(visit):
    view = Explorable(visit, "base-rate")
    roc, balanced = view.plot("roc")[1], view.plot("pr")[2]["y"]
    assert view.number("precision") == pytest.approx(norm.cdf(1), abs=6e-4)
    view.control("rate").press("Home")
    assert view.number("rate") == 0.001
    for axis in "xy":
        assert view.plot("roc")[1][axis] == pytest.approx(roc[axis])
    rare = tl.shift_prior(balanced, old=0.5, new=0.001)
    assert view.plot("pr")[2]["y"] == pytest.approx(rare, abs=1e-4)

    view.page.mouse.click(*view.point("pr", 0.5))  # half of the ill score above their mean, 2
    assert view.number("threshold") == 2
    precision = 0.001 * 0.5 / (0.001 * 0.5 + 0.999 * norm.sf(2))
    assert view.number("precision") == pytest.approx(precision, abs=6e-4)
    assert view.root.locator(".crowd .real").count() == round(100 * precision)
    view.set(threshold=40)  # 0.001 * 0.84 / (0.001 * 0.84 + 0.999 * 0.16) rounds to 1%
    expect(view.root.locator(".verdict")).to_contain_text("1 is real")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_descent_takes_the_steps_that_logistic_regression_takes(visit):
    view = Explorable(visit, "descent")
    x, y = descent.sample()
    cases = [(3, 1, 40, "It has arrived"), (0.1, 0.5, 7, "way down"), (1, 8, 12, "overshoot")]
    for rate, scale, steps, outcome in cases:
        view.set(rate=descent.RATES.index(rate), scale=descent.SCALES.index(scale), step=steps)
        model = tl.LogisticRegression(learning_rate=rate, epochs=steps, standardize=False, tol=0)
        model.fit(scale * x, y)
        path = view.plot("surface")[1]
        end = [model.coef_[0, 0], model.intercept_[0]]
        assert [path["x"][-1], path["y"][-1]] == pytest.approx(end, abs=1e-4)
        assert view.plot("loss")[1]["y"][1:] == pytest.approx(model.loss_curve_, abs=1e-4)
        assert outcome in view.text("outcome")
        safe = tl.LogisticRegression("gd", standardize=False).fit(scale * x, y).learning_rate_
        assert view.number("safe") == pytest.approx(safe, rel=0.05)

    view.set(step=37)
    view.control("play").press("Space")
    expect(view.root.locator("[data-show='step']")).to_have_text("40", timeout=60_000)
    expect(view.control("play")).to_have_text("Play")


def test_rarity_follows_each_slider_on_a_phone(visit):
    view, outcomes = Explorable(visit, "rarity", "phone"), rarity.data()["outcomes"]

    def agrees(count, ratio, gap):
        now = outcomes[f"{count} {ratio} {gap}"]
        assert [view.number("count"), view.number("ratio")] == [count, ratio]
        healthy, *lines, ill = view.plot("cloud")
        assert [len(ill["x"]), len(healthy["x"])] == [count, count * ratio]
        assert np.mean(ill["x"]) == pytest.approx(gap, abs=3 / count**0.5)
        assert [[line["x"], line["y"]] for line in lines] == now["lines"].tolist()
        found, false = count * now["recall"], count * ratio * now["alarms"]
        error = np.mean([1 - now["recall"], now["alarms"]])
        assert view.number("error") == pytest.approx(error, abs=6e-4)
        assert view.number("least") == pytest.approx(norm.sf(gap / 2), abs=6e-4)
        assert view.number("precision") == pytest.approx(found / (found + false), abs=6e-3)

    agrees(3, 10, 2)
    for name, state in [("ratio", (3, 100, 2)), ("count", (30, 100, 2)), ("overlap", (30, 100, 1))]:
        box = view.control(name).bounding_box()
        view.control(name).tap(position={"x": box["width"] - 3, "y": box["height"] / 2})
        agrees(*state)
    assert view.text("overlap") == "heavy"
    view.control("ratio").press("Home")
    agrees(30, 1, 1)
    assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_samplers_show_teachlibs_rows_and_boundary(visit):
    view = Explorable(visit, "samplers", "tablet")
    choices = {
        "Oversample": tl.RandomOverSampler(random_state=0),
        "Undersample": tl.RandomUnderSampler(random_state=0),
        "SMOTE": tl.SMOTE(random_state=0),
        "Tomek links": tl.TomekLinks(),
    }
    for label, sampler in choices.items():
        view.root.get_by_label(label).tap()
        X, y = sampler.fit_resample(*samplers.cloud(1, seed=0))
        assert [view.number("common"), view.number("rare")] == np.bincount(y).tolist()
        _, common, rare, added, _, boundary = view.plot("cloud")
        solid = {
            (trace["x"][i], trace["y"][i])
            for trace in (common, rare)
            for i, symbol in enumerate(trace["marker"]["symbol"])
            if not symbol.endswith("open")
        }
        assert solid | set(zip(added["x"], added["y"], strict=True)) == set(map(tuple, X.round(3)))
        model = tl.LogisticRegression(solver="newton", l2=0.001).fit(X, y)
        ends = np.column_stack([boundary["x"], boundary["y"]])
        assert model.predict_proba(ends) == pytest.approx(np.full((2, 2), 0.5))

    view.root.get_by_label("Tomek links").press("ArrowLeft")
    settle(view.page)
    view.control("amount").press("Home")
    assert view.number("rare") == 20 + 18  # SMOTE, a tenth of the way from 20 to 200


def test_k2_shows_each_candidates_score_and_ends_at_k2s_graph(visit):
    view, ties = Explorable(visit, "k2"), []
    for position, size in enumerate(k2.SIZES):
        view.set(size=position, round=0)
        cases, graph = k2.cases().head(size), dict.fromkeys(k2.ORDER, ())
        for _ in range(int(view.text("round").split()[-1])):
            node, bars = view.text("node"), view.plot("gains")[0]
            before = tl.log_family_score(cases, node, graph[node])
            gains = [
                tl.log_family_score(cases, node, (*graph[node], z)) - before for z in bars["y"]
            ]
            assert view.number("score") == pytest.approx(before, abs=0.051)
            assert bars["x"] == pytest.approx(gains)
            decision = view.text("decision")
            best = [
                z for z, g in zip(bars["y"], gains, strict=True) if g > max(1e-9, max(gains) - 1e-9)
            ]
            assert [z for z in bars["y"] if z in decision] == best
            assert ("tie" in decision and "earliest" in decision) == (len(best) > 1)
            assert ("most" in decision) == (len(best) == 1)
            if len(best) > 1:
                assert f"arrow from {best[0]}" in decision
                ties.append((size, node, best))
            graph[node] += tuple(best[:1])
            view.control("next").press("Enter")
        assert graph == tl.k2(cases, k2.ORDER, k2.MAX_PARENTS)
        assert "The search is over" in view.text("decision")
    assert ties == [(15, "wet", ["sprinkler", "rain"])]
    view.control("back").click()
    assert "The search is over" not in view.text("decision")


@pytest.mark.parametrize("kind", ["desktop", "phone"])
def test_beliefs_are_those_of_variable_elimination(visit, kind):
    view, network, evidence = Explorable(visit, "beliefs", kind), beliefs.network(), {}

    def agrees():
        for node in network:
            expected = posterior(network, node, evidence)[1]
            assert view.number(f"p-{node}") == pytest.approx(expected, abs=5.1e-4)
        findings = list(evidence.items())
        story = [posterior(network, "ill", dict(findings[:i]))[1] for i in range(len(findings) + 1)]
        assert view.plot("story")[0]["x"] == pytest.approx(story, abs=1e-12)
        assert ("call the patient back" in view.text("decision")) == (story[-1] > 1 / 11)

    agrees()
    steps = [
        ("drug", 1, "older, ill and high TSH"),
        ("low T4", 1, None),
        ("tired", 0, "older, ill and high TSH"),
        ("drug", 0, None),
        ("high TSH", 0, None),
        ("ill", 1, None),
        ("older", 1, None),
    ]
    for node, state, unmoved in steps:
        view.control(node).select_option("yes" if state else "no")
        evidence.pop(node, None)
        evidence[node] = state
        agrees()
        expected = f"The last finding says nothing new about {unmoved}." if unmoved else ""
        assert view.text("unmoved") == expected
    view.control("ill").press("Home")
    del evidence["ill"]
    agrees()
    getattr(view.control("clear"), "tap" if kind == "phone" else "click")()
    evidence.clear()
    agrees()
    assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")


@pytest.mark.parametrize("kind", ["desktop", "phone"])
def test_the_evidence_adds_up_as_each_model_explains_it(visit, kind):
    view, rng = Explorable(visit, "evidence", kind), np.random.default_rng(0)
    for name, model in evidence.models().items():
        getattr(view.root.get_by_label(name, exact=True), "tap" if kind == "phone" else "click")()
        for _ in range(3):
            places = {f: rng.integers(len(values)) for f, values in evidence.VALUES.items()}
            view.set(**places)
            patient = {f: evidence.VALUES[f][place] for f, place in places.items()}
            assert {f: view.text(f) for f in patient} == {f: str(v) for f, v in patient.items()}
            row = evidence.seen_by(name, pd.DataFrame([patient]))
            terms = model.explain(row).contribution
            assert view.plot("sum")[0]["x"] == pytest.approx([*terms, terms.sum()], abs=1e-4)
            assert view.number("total") == pytest.approx(terms.sum(), abs=0.051)
            called = model.predict_proba(row)[0, 1] > 1 / 11
            assert view.text("decision").startswith("call") == called


@pytest.mark.parametrize("name", PAGES)
def test_it_follows_the_theme_and_prints_as_a_still(visit, name):
    view = Explorable(visit, name)
    still = view.root.locator("xpath=..").locator("img.explorable-still")
    label = view.root.locator(".plot .gtitle").first
    expect(label).to_have_css("fill", "rgb(34, 40, 50)")
    expect(still).to_be_hidden()
    view.page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(229, 232, 236)", timeout=60_000)
    view.page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(view.root).to_be_hidden()


def test_the_still_stays_if_the_build_could_not_fetch_plotly(visit):
    page = visit(PAGES["threshold"])
    page.route("**/plotly.min.js*", lambda route: route.fulfill(body=""))
    page.reload()
    settle(page)
    expect(page.locator("img.explorable-still")).to_be_visible()
    expect(page.locator(".explorable")).to_be_hidden()
