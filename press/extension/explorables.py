"""Give a chapter's figure `fig-explorable-<name>` its controls.

The still and the numbers come from `teachlib.explorables`, the controls from
`press/templates/explorables`, and the script that draws from `book/_static`.
"""

import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from press import TEMPLATES
from teachlib import explorables


def markup(name: str, controls: str) -> str:
    """The controls, with the data inside the page so that it also works from a local file."""
    from teachlib import plots

    colours = {key.lower(): getattr(plots, key) for key in ("POSITIVE", "NEGATIVE", "ACCENT")}
    payload = json.dumps(
        explorables.data(name),
        default=lambda array: array.tolist(),
        separators=(",", ":"),
        allow_nan=False,
    ).replace("<", "\\u003c")
    variables = ";".join(f"--book-{key}:{colour}" for key, colour in colours.items())
    return (
        f'<div class="explorable" data-name="{name}" style="{variables}">{controls}'
        f'<script type="application/json">{payload}</script></div>'
    )


def add_controls(app: Sphinx, doctree: nodes.document) -> None:
    for figure in list(doctree.findall(nodes.figure)):
        name = "".join(figure["names"][:1]).removeprefix("fig-explorable-")
        images = list(figure.findall(nodes.image))
        if name not in explorables.NAMES or not images:
            continue
        controls = TEMPLATES / "explorables" / f"{name.replace('-', '_')}.html"
        app.env.note_dependency(str(controls))
        figure["explorable"] = name
        still = images[0]
        still["classes"].append("explorable-still")
        for size in ("width", "height"):  # the page's style sets them
            still.attributes.pop(size, None)
        live = nodes.raw("", markup(name, controls.read_text("utf-8")), format="html")
        figure[:] = [live, still, *figure.findall(nodes.caption)]
        cell = figure.parent.parent
        if cell.get("nb_element") == "cell_code" and len(cell) == 1:
            cell.parent.replace(cell, figure)  # out of reach of the styles for outputs


def add_scripts(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    """Plotly is over a megabyte, so only a page that plots with it loads it."""
    figures = doctree.findall(nodes.figure) if doctree else []
    if names := [figure["explorable"] for figure in figures if "explorable" in figure]:
        app.add_css_file("explorables/explorables.css")
        if 'class="plot"' in context["body"]:
            app.add_js_file("vendor/plotly.min.js", loading_method="defer")
        for name in ["kit", *names]:
            app.add_js_file(f"explorables/{name}.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_controls)
    app.connect("html-page-context", add_scripts)
