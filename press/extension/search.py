"""The text of every section, as a reader sees it, for `book/_static/search` to search.

Sphinx's own index knows pages only, and its excerpts are cut from a page's raw text.
"""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

UNSEARCHED = {
    *("script", "style", "svg", ".headerlink", ".explorable", ".downloads", ".quiz-reason"),
    *(".toctree-wrapper", "details.hide", ".viewcode-link", "div.math", ".answer", ".start"),
    *(".ending", ".console", ".needs-notebook", ".scratch > summary", ".start-here"),
    *(".route > details", ".chapter-list", ".objectives", ".practise"),
}
BLOCKS = {"h1", "h2", "h3", "h4", "h5", "h6", "dt", "p", "pre", "li", "summary"}


def is_unsearched(tag: Any) -> bool:
    """Whether one of those selectors matches. `select` is slower, on every page of a build."""
    own, above = tag.get("class", ()), tag.parent.get("class", ())
    selectors = [f"{name}.{word}" for word in own for name in ("", tag.name)]
    selectors += [tag.name, *(f".{word} > {tag.name}" for word in above)]
    return not UNSEARCHED.isdisjoint(selectors)


def owner(text: Any) -> Tag | None:
    """The section, or the entry of the API reference, that a piece of text belongs to."""
    for tag in text.parents:
        if tag.name == "section" or (tag.name == "dl" and "py" in tag.get("class", ())):
            return tag
    return None


def block(text: Any) -> Tag | None:
    """The table row that holds a piece of text, or else its paragraph."""
    rows = [tag for tag in text.parents if tag.name == "tr"]
    return next(iter(rows or (tag for tag in text.parents if tag.name in BLOCKS)), None)


def sections(body: str) -> list[dict[str, Any]]:
    """Each section's anchor, heading, paragraphs and bold terms. Formulas stay, to be typeset."""
    page = BeautifulSoup(body, "html.parser")
    for unwanted in page.find_all(is_unsearched):
        unwanted.extract()
    found: dict[str, dict[str, Any]] = {}
    for _, run in groupby(page.strings, key=lambda text: id(block(text))):
        texts = list(run)
        if not (paragraph := " ".join("".join(texts).split())) or not (tag := owner(texts[0])):
            continue
        anchor = str((tag.dt if tag.name == "dl" and tag.dt else tag).get("id", ""))
        if anchor in found:
            found[anchor]["blocks"].append(paragraph)
        else:  # an API entry opens with its signature, and its name is the better heading
            heading = anchor if tag.name == "dl" else paragraph
            found[anchor] = {"anchor": anchor, "heading": heading, "blocks": [], "defines": []}
        in_bold = [text for text in texts if text.find_parent("strong") and text.strip()]
        found[anchor]["defines"] += [" ".join(text.split()) for text in in_bold]
    return list(found.values())


def record_file(app: Sphinx, page: str) -> Path:
    """Kept between builds, since Sphinx writes only the pages that have changed."""
    return Path(app.doctreedir, f"{page}.sections.json")


def record(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if page == "search":
        app.add_js_file(app.config.mathjax_path, loading_method="defer")
    elif tree:
        found = sections(context["body"])
        address = app.builder.get_target_uri(page)
        records = [{"address": address, "page": found[0]["heading"], **one} for one in found]
        record_file(app, page).write_text(json.dumps(records), "utf-8")


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    files = [record_file(app, page) for page in sorted(app.env.found_docs)]
    index = [one for file in files if file.exists() for one in json.loads(file.read_bytes())]
    script = f"window.SECTIONS = {json.dumps(index, separators=(',', ':'))};\n"
    Path(app.outdir, "_static", "sections.js").write_text(script, "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", record)
    app.connect("build-finished", write_index)
