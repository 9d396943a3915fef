"""Copies of the repository in which the teaching tools can be run as an instructor runs them."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distributions
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from packaging.requirements import Requirement
from PIL import Image

from press import ROOT
from press.outputs import new

# nbgrader runs other programs of the environment by name.
ACTIVATED = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
NOTEBOOK = """---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3, language: python}
---
"""
PAGES = {
    "book/index": "# A small book\n\nStart with {ref}`ch-rare-events`.\n",
    "book/decisions/rare-events": NOTEBOOK
    + r"""
(ch-rare-events)=
# Rare events

$$
1 + 1 = 2
$$ (eq-rare-events-sum)

```{code-cell} ipython3
print(6 * 7)
```

```{code-cell} ipython3
:tags: [key-output]

import teachlib as tl

clinic = tl.load_table("claims.csv", target="outcome", positive="fraud")
print(f"{len(clinic.y)} rows")
```

```{code-cell} ipython3
:tags: [remove-input, remove-output]

assert clinic.y.mean() < 0.01, "hardly ever happens"
assert len(clinic.y) > 10, "There are plenty of rows"
heaviest = clinic.X.weight.max()
```

It hardly ever happens.

There are plenty of rows: {eval}`f"{len(clinic.y)}"`.

The heaviest weighs {eval}`f"{heaviest}"`.
""",
    "book/decisions/bayes-risk": NOTEBOOK
    + """
(ch-bayes-risk)=
# Bayes risk

By {eq}`eq-rare-events-sum` in {numref}`Chapter %s <ch-rare-events>`, and by
{prf:ref}`thm-coins-estimate` with {numref}`fig-coins-running`, see {ref}`ch-coins`.

```{code-cell} ipython3
---
tags: [remove-input]
mystnb:
  figure: {name: fig-explorable-base-rate, caption: The base rate moves precision.}
  image: {alt: Two curves.}
---
import teachlib.explorables

teachlib.explorables.still("base-rate")
```
""",
    "book/back/glossary": "# Glossary\n\n```{glossary}\nbase rate\n  A class's share.\n```\n",
    "book/back/guide": "# Guide\n\n```{prerequisite-graph}\n```\n\n```{lesson-plans}\n```\n\n"
    "```{course-plan}\n1 | coins | Toss.\n```\n",
    "book/back/api": "# API\n\n```{eval-rst}\n.. autofunction:: teachlib.use_style\n```\n",
    "book/back/bibliography": "# Bibliography\n\n```{bibliography}\n```\n",
}


def write_claims(path):
    """An instructor's own table: 1,200 insurance claims, with an identifier and gaps."""
    rng, n = np.random.default_rng(0), 1200
    table = pd.DataFrame({"claim id": range(n), "amount (EUR)": rng.lognormal(6, 1, n).round(2)})
    for name in ("age", "balance", "days", "score"):
        table[name] = rng.normal(40, 30, n).round()
    for name in ("region", "plan", "agent"):
        table[name] = rng.choice(list("abc"), n)
    risk = np.log(table["amount (EUR)"]) - table.balance / 40 + rng.logistic(size=n)
    table["outcome"] = np.where(risk > 8, "fraud", "ok")
    table.loc[rng.random(n) < 0.1, "balance"] = np.nan
    table.to_csv(path, index=False)
    return path


@pytest.fixture
def claims(tmp_path):
    return write_claims(tmp_path / "claims.csv")


class Checkout:
    def __init__(self, root, *paths):
        self.root = root
        common = "press teachlib _config.yml pyproject.toml README.md requirements.txt"
        for path in (*common.split(), *paths):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            if (ROOT / path).is_dir():
                shutil.copytree(ROOT / path, root / path)
            else:
                shutil.copy(ROOT / path, root / path)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, "utf-8")

    def run(self, *arguments, cwd=".", status=0):
        result = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.root / cwd,
            env=os.environ | {"PYTHONPATH": str(self.root), "PATH": ACTIVATED},
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == status, result.stdout[-3000:] + result.stderr[-3000:]
        return result

    def press(self, *arguments, status=0):
        return self.run("-m", "press", *arguments, status=status)


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Three short chapters: rare-events, bayes-risk with its real exercises, and coins."""
    needed = ("book/_static", "book/references.bib", "exercises/bayes-risk.md")
    copy = Checkout(tmp_path_factory.mktemp("small"), *needed, "exercises/bayes_risk.py")
    for page, text in PAGES.items():
        copy.write(f"{page}.md", text)
    chapters = [
        {"file": "book/decisions/rare-events"},
        {"file": "book/decisions/bayes-risk", "sections": [{"file": "exercises/bayes-risk"}]},
    ]
    parts = [
        {"caption": "Decisions", "numbered": 1, "chapters": chapters},
        {"caption": "Reference", "chapters": [{"file": p} for p in PAGES if "/back/" in p]},
    ]
    toc = {"format": "jb-book", "root": "book/index", "parts": parts}
    copy.write("_toc.yml", yaml.safe_dump(toc))
    write_claims(copy.root / "book/decisions/claims.csv")
    new.write(copy.root, "coins", "Decisions")
    Image.new("RGB", (300, 100), "red").save(copy.root / "teaching/my coin.png")
    with open(copy.root / "teaching/coins.md", "a", encoding="utf-8") as deck:
        deck.write("\n## My coin\n\n![A red coin](my%20coin.png)\n\nNotes: Pass it round.\n")
    return copy


@pytest.fixture(scope="session")
def site(small):
    small.press("edition", "--out", "whole")
    return small.root / "whole"


class SmallBook:
    """A checkout with the real configuration and extensions, and the pages that a test writes."""

    def __init__(self, root):
        self.root, self.python = root, sys.executable
        for name in ("press", "book/_static", "teachlib"):
            shutil.copytree(ROOT / name, root / name)
        files = ("_config.yml", "conftest.py", "pyproject.toml", "README.md", "book/references.bib")
        for name in files:
            shutil.copy(ROOT / name, root / name)
        self.write("book/index.md", "# A small book\n")
        self.contents()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def notebook(self, name, code, prose=""):
        self.write(
            name, f"{NOTEBOOK}# Title\n\n```{{code-cell}} ipython3\n{code}\n```\n\n{prose}\n"
        )

    def contents(self, *pages):
        chapters = "".join(f"      - file: {page}\n" for page in pages)
        parts = f"parts:\n  - caption: Part\n    numbered: 1\n    chapters:\n{chapters}"
        self.write("_toc.yml", f"format: jb-book\nroot: book/index\n{parts if pages else ''}")

    def run(self, *arguments, **variables):
        return subprocess.run(
            [self.python, *arguments],
            cwd=self.root,
            env=os.environ | {"BOOK_REPOSITORY": ""} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def test(self, *options):
        return self.run("-m", "pytest", "book", "--color=no", *options)

    def build(self, **variables):
        """Build with the very options that `make book` uses."""
        recipe = (ROOT / "Makefile").read_text("utf-8").split("jupyter-book ")[1].splitlines()[0]
        command = "from jupyter_book.cli.main import main; main()"
        return self.run("-c", command, *recipe.split(), **variables)


@pytest.fixture
def book(tmp_path):
    return SmallBook(tmp_path)


@pytest.fixture
def book_python(tmp_path_factory):
    """A Python that sees only what `make book` installs. It borrows this environment's files."""
    if os.name == "nt":  # where a link needs a privilege
        return sys.executable
    venv.create(folder := tmp_path_factory.mktemp("lean"), symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    waiting, seen = [("teachlib", "book")], set()
    while waiting:
        seen.add(wanted := waiting.pop())
        (installed,) = distributions(name=wanted[0], path=[sysconfig.get_path("purelib")])
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(installed.locate_file(top))
        for need in map(Requirement, installed.requires or ()):
            if not need.marker or need.marker.evaluate({"extra": wanted[1]}):
                waiting += {(need.name, extra) for extra in ("", *need.extras)} - seen
    return folder / "bin" / "python"
