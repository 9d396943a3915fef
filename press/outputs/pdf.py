"""A built site as one PDF, printed by Chromium."""

import io
import posixpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from pypdf import PdfReader

from press import ROOT
from press.browsing import chromium, settle, unrendered_maths
from press.folders import render
from press.notebooks.markdown import MATHJAX
from press.serving import serve
from press.sources.outline import Outline
from teachlib.files import write_whole

# What only makes sense on a screen. An explorable's still figure stays.
SCREEN_ONLY = """script, style, input, .headerlink, .downloads, .practise, .explorable,
    .answer, .start, .course-progress, .ending, .console, .needs-notebook, .scratch > summary,
    .start-here, .on-screen, .chapter-list, h2:has(+ .chapter-list), .toctree-wrapper,
    .sd-summary-state-marker, .cell details.hide"""


class Entry(NamedTuple):
    """A page of the site, ready to be bound with the others."""

    anchor: str
    title: str
    kind: str
    part: str
    html: str


def anchor(docname: str, fragment: str = "") -> str:
    """An id that is unique in the whole book."""
    return docname.replace("/", "-") + (f"--{fragment}" if fragment else "")


def bind(article: Tag, docname: str, docnames: list[str]) -> None:
    """Fit a page's content for paper, and for a document that holds every other page too."""

    def located(path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(docname), path))

    for details in article.select(".cell details.hide"):  # folded code goes; what it drew stays
        for output in details.select(".cell_output"):
            details.insert_after(output.extract())
    for element in article.select(SCREEN_ONLY):
        element.extract()
    for details in article.select("details.scratch"):  # with no summary, it would be given one
        details.unwrap()
    for details in article.select("details"):
        details["open"] = ""
    for element in article.select("[id]"):
        element["id"] = anchor(docname, str(element["id"]))
    for image in article.select("img[src]:not([src^='data:'])"):
        image["src"] = located(str(image["src"]))
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        target = located(address.path).removesuffix(".html") if address.path else docname
        if address.scheme:
            continue
        if target in docnames:
            link["href"] = "#" + anchor(target, address.fragment)
        else:
            del link["href"]
    _gather_answers(article)


def _gather_answers(article: Tag) -> None:
    """Move a quiz's reasons below its last question, where they do not give the answers away."""
    quizzes = article.select(".quiz")
    answers = []
    for number, quiz in enumerate(quizzes, 1):
        for letter, reason in zip("abcdefghij", quiz.select(".quiz-reason"), strict=False):
            text = " ".join(p.decode_contents() for p in reason.extract().select("p"))
            answers.append(f"<p>{number}{letter}. {text}</p>")
    if answers:
        folded = f"<summary>Answers</summary>{''.join(answers)}"
        folded = f"<details class='reasons' open>{folded}</details>"
        quizzes[-1].insert_after(BeautifulSoup(folded, "html.parser"))


def whole_book(outline: Outline, site: Path) -> str:
    """One HTML page with a cover, the contents, and every page that the site has."""
    docnames = [name for name in outline.pages if (site / f"{name}.html").exists()]
    if not docnames:
        raise ValueError(f"there is no built site in {site}: run `make book` first")
    entries, last_part = [], ""
    for docname in docnames:
        soup = BeautifulSoup((site / f"{docname}.html").read_text("utf-8"), "html.parser")
        article = soup.select_one("article.bd-article")
        if article is None or article.h1 is None:
            raise ValueError(f"{site / docname}.html is not a page of the book")
        bind(article, docname, docnames)
        kind = "exercises" if docname.startswith("exercises/") else "page"
        title = "Exercises and quiz" if kind == "exercises" else article.h1.get_text()
        part = outline.parts.get(docname, {}).get("caption", last_part)
        heading, last_part = (part if part != last_part else ""), part
        entries.append(Entry(anchor(docname), title, kind, heading, article.decode_contents()))
    return render("print.html", title=outline.title, entries=entries, mathjax=MATHJAX)


def print_book(html: str, site: Path) -> bytes:
    """Print twice: the first printing tells the contents on which page each chapter starts."""
    with serve(site) as address, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(0)
        page.route(
            "**/whole.html", lambda route: route.fulfill(body=html, content_type="text/html")
        )
        page.goto(f"{address}whole.html")
        settle(page)
        broken = page.evaluate("[...document.images].filter(i => !i.naturalWidth).map(i => i.src)")
        if faults := broken + unrendered_maths(page):
            raise ValueError(f"the book would print with faults: {faults[:5]}")
        draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
        starts = {
            name.lstrip("/"): (draft.get_destination_page_number(place) or 0) + 1
            for name, place in draft.named_destinations.items()
        }
        page.evaluate(
            """starts => document.querySelectorAll("nav a").forEach(
                link => link.lastChild.textContent = starts[link.hash.slice(1)])""",
            starts,
        )
        return page.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)


def main(site: Path, out: Path) -> None:
    printed = print_book(whole_book(Outline(ROOT), site), site)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, printed)
    print(f"{out}: {len(PdfReader(out).pages)} pages")
