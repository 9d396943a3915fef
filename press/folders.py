"""Write an output: from a template, and into a folder that a failed run leaves whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2

from press import TEMPLATES

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=jinja2.select_autoescape(),
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render(template: str, **values: Any) -> str:
    """Fill in one of `press/templates`."""
    return _TEMPLATES.get_template(template).render(values)


@contextmanager
def fresh(out: Path, replace: bool) -> Iterator[Path]:
    """Yield an empty folder that becomes `out` once the block ends without an error.

    Unless `replace` is set, `out` must be new or empty: it may hold somebody's own work.
    """
    out = out.resolve()
    if not replace and out.exists() and (out.is_file() or any(out.iterdir())):
        raise ValueError(f"{out} is not an empty folder: remove it, or name another")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".partial-") as scratch:
        folder = Path(scratch, "new")
        folder.mkdir()
        yield folder
        if out.exists():
            out.rename(Path(scratch, "old"))
        shutil.move(folder, out)
