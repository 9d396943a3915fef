"""Keep the site self-contained: scripts and typefaces come from packages, not another host."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.osutil import copyfile

from press.notebooks.markdown import MATHJAX, MATHJAX_FILE
from press.runtime.fetch import fetched

logger = logging.getLogger(__name__)


def serve_mathjax(app: Sphinx) -> None:
    if app.builder.format == "html":
        folder = Path(app.outdir, "_static", "vendor")
        folder.mkdir(parents=True, exist_ok=True)
        source = distribution("sphinx-mathjax-offline").locate_file(MATHJAX_FILE)
        copyfile(str(source), str(folder / MATHJAX))


def serve_fetched(app: Sphinx) -> None:
    """Without these the site can still be read, in the system's typeface and with still plots."""
    if app.builder.format != "html":
        return
    folder = Path(app.outdir, "_static", "vendor")
    try:
        shutil.copytree(fetched() / "vendor", folder, dirs_exist_ok=True)
    except OSError as error:
        logger.info(
            "The site will lack search, live plots and its typefaces: the fetch failed (%s)", error
        )
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("typefaces.css", "minisearch.js", "plotly.min.js"):
            (folder / name).write_text("/* The build could not fetch this. */\n", "utf-8")


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, whose script throws; the book does not use it."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        ]


def use_local_mathjax(app: Sphinx, config: Any) -> None:
    config.mathjax_path = f"vendor/{MATHJAX}"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_local_mathjax)
    app.connect("builder-inited", serve_mathjax)
    app.connect("builder-inited", serve_fetched)
    app.add_css_file("vendor/typefaces.css")
    app.connect("html-page-context", drop_thebe, priority=900)
