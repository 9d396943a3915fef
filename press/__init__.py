"""Everything that turns the course's sources into a site, notebooks, slides, a kit or a PDF.

Data flows one way: `sources` reads, `running` executes, `notebooks` shapes, and the Sphinx
`extension` or a module of `outputs` writes. `python -m press --help` lists the commands.
"""

import gc
from pathlib import Path

# Libraries and document trees are millions of objects, and nearly all stay.
gc.set_threshold(100_000)

ROOT = Path(__file__).resolve().parents[1]
TEMPLATES = Path(__file__).parent / "templates"
