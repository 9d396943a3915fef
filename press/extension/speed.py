"""Keep every core busy through a build, and spare Sphinx the work that it would repeat."""

import posixpath
from functools import cache
from typing import Any

from sphinx.application import Sphinx

from press import running


def write_in_parallel(app: Sphinx, env: object) -> None:
    """Only now, since our pages cannot be read in parallel. Forks must not meet live threads."""
    running.catch_up()
    app.parallel = running.CORES + 1  # Sphinx keeps one for the process that hands out the pages


@cache
def _menus(app: Sphinx) -> dict[str, str]:
    return {}


def share_menu(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Source pages are outside the contents, so all in one folder have the same menu."""
    if not page.startswith("_modules/"):
        return
    draw = context["toctree"]

    def toctree(**options: Any) -> str:
        key = f"{posixpath.dirname(page)} {options}"
        if key not in _menus(app):
            _menus(app)[key] = draw(**options)
        return _menus(app)[key]

    context["toctree"] = toctree


def setup(app: Sphinx) -> None:
    app.connect("env-updated", write_in_parallel, priority=100)
    app.connect("html-page-context", share_menu, priority=100)
