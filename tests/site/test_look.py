"""The site's type, figures, menu and measure."""

import io

import lxml.html
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
CHAPTER = "book/decisions/rare-events.html"


def test_the_typefaces_and_the_mark_come_from_the_site(visit):
    page = visit(CHAPTER)
    loaded = page.evaluate(
        "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    )
    for family in ("Source Sans 3", "Source Serif 4", "Source Code Pro"):
        assert any(family in name for name in loaded)
    assert page.locator("link[rel=icon]").get_attribute("href").endswith("mark.svg")
    expect(page.locator(".navbar-brand img:visible")).to_have_count(1)


def test_on_a_phone_a_figure_comes_early_runs_wide_and_shares_the_dark_page(visit):
    page = visit(CHAPTER, "phone")
    figure = page.locator("article figure img").first
    box = figure.bounding_box()
    assert box["width"] >= 372 and box["y"] + box["height"] < 2 * 844
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    strip = {"x": 0, "y": box["y"] - 3, "width": 390, "height": 5}  # the page, and the figure's rim
    colours = Image.open(io.BytesIO(page.screenshot(clip=strip, full_page=True))).getcolors()
    assert len(colours) == 1 and max(colours[0][1][:3]) < 50


def test_a_chapter_opens_on_its_question_and_not_on_its_setup(site):
    for path in site.glob("book/*/*.html"):
        after = lxml.html.parse(path).xpath("//div[contains(@class, 'objectives')]/following::*[1]")
        assert not any("Show the setup" in node.text_content() for node in after), path


def test_code_of_88_columns_fits_at_1280_pixels(visit):
    page = visit(CHAPTER)
    page.set_viewport_size({"width": 1280, "height": 800})
    hidden = page.locator(".cell_input pre").evaluate_all(
        """all => all.map((pre) => {
        for (let node = pre; node; node = node.parentElement) node.open = true;
        pre.textContent = "x".repeat(88);
        return pre.scrollWidth - pre.clientWidth;
    })"""
    )
    assert set(hidden) == {0}


def test_a_phones_menu_opens_at_the_present_chapter(visit):
    page = visit("exercises/replication.html", "phone")
    page.locator(".primary-toggle").tap()
    expect(page.locator("dialog[open] a.current")).to_be_in_viewport(ratio=1)


def test_an_imported_name_leads_to_a_page_of_source_that_fits_a_phone(visit):
    page = visit("book/networks/inference.html", "phone")
    link = page.locator("a.source-link", has_text="posterior").first
    page.goto(link.evaluate("link => link.href"))
    expect(page.locator(":target")).to_contain_text("def posterior(")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
