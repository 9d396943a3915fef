"""What must hold on every page. The `visit` fixture also watches the console and the requests."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import teachlib
from press import ROOT
from press.browsing import settle, unrendered_maths
from press.sources.outline import Outline

pytestmark = pytest.mark.browser
CONTENT = "article.bd-article, .bd-search-container"
COLOUR = ["color-contrast", "link-in-text-block"]
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text("utf-8")


def serious_findings(page, **options):
    """What axe finds in the article, which is the part of the page that is not the theme's."""
    # With preload, axe fetches the theme's imported style sheet from a wrong address.
    options = {"resultTypes": ["violations"], "preload": False, **options}
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    run = "async ([content, options]) => (await axe.run(content, options)).violations"
    found = page.evaluate(run, [CONTENT, options])
    return [
        (rule["id"], node["html"][:160], node["failureSummary"][:240])
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def thin_out(page):
    """axe's time follows the elements. Drop formulas' strokes, and keep a token of each colour."""
    page.locator(CONTENT).evaluate(
        """(article) => {
        article.querySelectorAll("mjx-container > *").forEach((part) => part.replaceChildren());
        // A live editor would take the thinning for typing.
        article.querySelectorAll(".cm-editor").forEach((e) => e.replaceWith(e.cloneNode(true)));
        const seen = new Set();
        for (const token of article.querySelectorAll("pre > span")) {
            const kind = token.className + token.closest(".cell_input, .output")?.className;
            if (seen.has(kind)) token.replaceWith(token.textContent);
            seen.add(kind);
        }
        article.normalize();
    }"""
    )


def keep_one_of_each_look(page, passed=()):
    """axe's rules of colour are its dearest, and say the same of all text that looks the same.

    Return the looks that are left. Those that have `passed` on another page go too.
    """
    return page.locator(CONTENT).evaluate(
        """(article, passed) => {
        const [seen, fresh, repeats] = [new Set(passed), [], []];
        // A look holds all its ancestors', so it is cut down to 52 bits.
        const digest = (text) => [31, 131].map((base) =>
            [...text].reduce((h, c) => (h * base + c.codePointAt(0)) % 67108859, 0)).join("-");
        const isText = (node) => node instanceof Text && /[\\p{L}\\p{N}]{2}/u.test(node.data);
        function isNew(node, ancestry) {
            if (node.matches("style, .explorable")) return true;  // a figure redraws in the dark
            const { color, background, opacity, fontSize, fontWeight } = getComputedStyle(node);
            const look = digest([ancestry, node.tagName, node.getAttribute("class"), color,
                background, opacity, fontSize, fontWeight].join());
            const kind = [look, [...node.childNodes].some(isText), node.checkVisibility()].join();
            const isFirst = !seen.has(kind) && seen.add(kind) && fresh.push(kind);
            // A formula stays or goes whole, because the page refits it when its column changes.
            const children = node.matches("mjx-container") ? [] : [...node.children];
            const kept = children.filter((child) => isNew(child, look));
            const stays = isFirst || kept.length > 0;
            if (!stays) repeats.push(node);
            return stays;
        }
        isNew(article, "");
        repeats.filter((node) => node !== article).forEach((node) => node.remove());
        return fresh;
    }""",
        list(passed),
    )


def broken_images(page):
    images = page.locator("img")
    return images.evaluate_all("all => all.filter(i => !i.naturalWidth).map(i => i.src)")


def misaligned_columns(page):
    """The headings that are not set to the same side as the cell at the foot of their column."""
    return page.locator("article table:has(thead)").evaluate_all(
        """tables => tables.flatMap(({ rows }) => {
        const side = (cell) => getComputedStyle(cell).textAlign.replace("start", "left");
        const [head, foot] = [rows[0].cells, rows[rows.length - 1].cells];
        if (head.length !== foot.length) return [];
        return [...head].filter((cell, i) => cell.innerText.trim() && side(cell) !== side(foot[i]))
            .map((cell) => cell.innerText);
    })"""
    )


def rest(page):
    """Let formulas be fitted to their columns, and then what still scrolls be marked."""
    page.evaluate(
        "async () => { for (const _ of Array(5)) await new Promise(requestAnimationFrame) }"
    )


def unfold(page):
    page.locator("article details").evaluate_all("all => all.forEach(d => { d.open = true; })")
    rest(page)


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "lxml")


@cache
def anchors(path):
    return {*lxml.html.parse(path).xpath("//@id"), ""}


def broken_links(path):
    broken = []
    for address in dict.fromkeys(lxml.html.parse(path).xpath("//a/@href")):
        link = urlsplit(address)
        if link.scheme:
            continue
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        if not target.is_file() or (
            link.fragment and unquote(link.fragment) not in anchors(target)
        ):
            broken.append(address)
    return broken


@pytest.fixture(scope="module")
def passed_looks():
    return set()


def test_page(visit, site, page_name, passed_looks):
    page = visit(page_name, "phone")
    page.add_style_tag(content="* { transition: none !important; animation: none !important; }")
    unfold(page)
    faults = {
        "mathematics": unrendered_maths(page),
        "images": broken_images(page),
        "columns": misaligned_columns(page),
        "links": broken_links(site / page_name),
        "pixels of sideways scroll": page.evaluate("document.documentElement.scrollWidth") - 390,
        **page.evaluate(LEGIBILITY),
    }
    thin_out(page)
    faults["axe"] = serious_findings(page, rules={rule: {"enabled": False} for rule in COLOUR})
    looks = keep_one_of_each_look(page, passed_looks)
    for menu in page.locator(".sidebar-toggle:visible").all():
        menu.tap()
        faults[f"dead {menu.get_attribute('class')}"] = not page.locator("dialog[open] a").count()
        page.keyboard.press("Escape")
    page.locator(".bd-sidebar nav").evaluate_all("all => all.forEach(n => n.replaceChildren())")
    faults["colour"] = serious_findings(page, runOnly=COLOUR)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("document.documentElement.dataset.theme === 'dark'")
    settle(page)
    faults["colour, dark"] = serious_findings(page, runOnly=COLOUR)
    assert not any(faults.values()), "\n".join(f"{k}: {v}" for k, v in faults.items() if v)
    passed_looks.update(looks)
    loads_plotly = page.evaluate("'Plotly' in window")
    assert loads_plotly == (page.locator(".explorable .plot").count() > 0)


def test_the_checks_notice_planted_faults(visit, tmp_path):
    page = visit("book/back/notation.html")
    page.locator("article.bd-article").evaluate(
        r"""async (article) => {
        article.innerHTML = `<span class="math">\\(\\nosuch\\)</span> $x_1$ <img src="data:,">`;
        await MathJax.typesetPromise();
    }"""
    )
    assert len(unrendered_maths(page)) == 2
    assert broken_images(page) == ["data:,"]
    assert [rule for rule, *_ in serious_findings(page)] == ["image-alt"]
    planted = tmp_path / "page.html"
    planted.write_text('<a id="a" href="#a"></a><a href="#b"></a><a href="gone.html"></a>')
    assert broken_links(planted) == ["#b", "gone.html"]


def test_thinning_keeps_the_one_pale_word_among_many(visit):
    page, plain = visit("book/back/notation.html"), "<p>Some <b>plain</b> words</p>" * 50

    def plant(middle):
        fill = "(article, html) => article.innerHTML = html"
        page.locator("article.bd-article").evaluate(fill, plain + middle + plain)

    plant("")
    passed = keep_one_of_each_look(page)
    for earlier, left in [((), ["plain", "pale"]), (passed, ["pale"])]:
        plant('<p>Some <b style="color: #ddd">pale</b> words</p>')
        keep_one_of_each_look(page, earlier)
        assert page.locator("article b").all_inner_texts() == left
        assert [rule for rule, *_ in serious_findings(page, runOnly=COLOUR)] == ["color-contrast"]


def test_the_root_leads_to_the_landing_page(visit, address):
    page = visit("book/back/bibliography.html")
    page.goto(address, wait_until="commit")
    page.wait_for_url("**/book/index.html")
    expect(page.locator("article h1")).to_contain_text("From Probabilities to Decisions")


def test_the_checks_notice_planted_illegibility(visit):
    page = visit("book/back/notation.html", "phone")
    page.locator("article.bd-article").evaluate(
        r"""async (article) => {
        const sum = Array(20).fill("x").join("+");
        article.innerHTML = `<div class="math">\\[${sum}\\]</div>
            <table><tr><td class="math">\\(\\frac ab\\)</td></tr></table>
            <style>#small svg { width: 3px }</style><p id="small" class="math">\\(y\\)</p>
            <p style="width: 3em; overflow-wrap: anywhere">Theorem</p>`;
        await MathJax.typesetPromise();
    }"""
    )
    found = {kind for kind, cases in page.evaluate(LEGIBILITY).items() if cases}
    assert found == set(page.evaluate(LEGIBILITY)) - {"formulas drawn outside their frame"}


def test_formulas_break_and_join_again_as_the_window_changes(visit):
    page = visit("book/networks/scoring.html")
    unfold(page)
    formulas = page.locator("div.math svg:not(svg svg)")
    read = """all => all.map(svg => ({
        height: svg.getBoundingClientRect().height,
        signs: [...svg.querySelectorAll("use")].map(use => use.dataset.c).join(),
    }))"""
    wide = formulas.evaluate_all(read)
    for width in (320, 600, 1400):
        page.set_viewport_size({"width": width, "height": 900})
        rest(page)
        now = formulas.evaluate_all(read)
        assert not any(page.evaluate(LEGIBILITY).values()), (width, page.evaluate(LEGIBILITY))
        assert [one["signs"] for one in now] == [one["signs"] for one in wide]
        if width == 320:
            assert any(a["height"] > 1.5 * b["height"] for a, b in zip(now, wide, strict=True))
    assert [one["height"] for one in now] == pytest.approx([w["height"] for w in wide], abs=0.1)


def test_a_quiz_gives_the_reason_for_the_chosen_option(visit):
    quiz = visit("exercises/bayes-risk.html").locator(".quiz").first
    shown = quiz.locator(".quiz-reason:visible")
    expect(shown).to_have_count(0)
    quiz.locator(".wrong input").first.check()
    expect(shown).to_contain_text("No.")
    quiz.locator(".right input").check()
    expect(shown).to_contain_text("Right.")


def test_a_hint_opens_by_keyboard(visit):
    page = visit("exercises/bayes-risk.html")
    hint = page.locator("details", has=page.locator("summary", has_text="Hint")).first
    expect(hint.locator("p").first).to_be_hidden()
    hint.locator("summary").press("Enter")
    expect(hint.locator("p").first).to_be_visible()


def test_a_downloaded_chapter_says_that_the_numbers_in_its_text_are_frozen(site):
    notebook = nbformat.read(site / "downloads/bayes-risk.ipynb", as_version=4)
    assert "its outputs change and those numbers do not" in notebook.cells[2].source


def test_every_teachlib_name_leads_to_its_source(site):
    api = parsed(site / "book/back/api.html")
    for name in teachlib.__all__:
        link = api.find(id=f"teachlib.{name}").select_one("a:has(.viewcode-link)")
        path, anchor = link["href"].split("#")
        source = parsed((site / "book/back" / path).resolve()).find(id=anchor).get_text()
        assert f"def {name}(" in source or f"class {name}" in source
    in_code = parsed(site / "book/networks/k2.html").select("pre a.source-link")
    assert "../../_modules/teachlib/networks/k2.html#k2" in {link["href"] for link in in_code}


def test_the_landing_page_lists_every_chapter(site):
    listed = [a["href"] for a in parsed(site / "book/index.html").select(".chapter-list a")]
    assert listed == [f"{page.docname[5:]}.html" for page in Outline(ROOT).chapters.values()]
