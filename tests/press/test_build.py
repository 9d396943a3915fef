import re
import sys
from functools import partial

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from press import ROOT, running
from press.sources import numbers
from press.sources.outline import Outline

OUTLINE = Outline(ROOT)
GLOSSARY = "(ch-rare-events)=\n# Start\n\n```{glossary}\nbase rate\n  A share.\n```\n"


def test_a_cell_that_raises_fails_the_build_every_time(book):
    book.notebook("book/part/raises.md", ":tags: [remove-cell]\n1 / 0")
    book.contents("book/part/raises")
    for _ in range(2):  # the second build finds the page unchanged
        result = book.build()
        assert result.returncode != 0
        assert "a cell failed" in result.stdout and "ZeroDivisionError" in result.stdout
    assert "colab" not in (book.root / "_build/html/book/part/raises.html").read_text("utf-8")


def test_a_new_chapter_builds_with_launch_buttons_and_only_the_books_packages(book, book_python):
    book.python = book_python
    assert book_python == sys.executable or book.run("-c", "import nbgrader").returncode
    sources = "\n".join(
        cell.source
        for page in OUTLINE.pages
        for cell in OUTLINE.read(page).cells
        if cell.cell_type == "code"
    )
    modules = set(re.findall(r"(?m)^(?:from|import) ([\w.]+)", sources))
    book.notebook("book/part/imports.md", "\n".join(f"import {name}" for name in sorted(modules)))
    skeleton = (ROOT / "press/templates/lesson/chapter.md").read_text("utf-8")
    book.write("book/part/coins.md", skeleton.replace("NAME", "coins"))
    book.write("book/index.md", GLOSSARY)
    book.write("book/back/api.md", "# API\n\n```{py:function} teachlib.use_style()\n```\n")
    book.write("book/back/bibliography.md", "# Sources\n\n```{bibliography}\n```\n")
    book.contents("book/part/coins", "book/part/imports", "book/back/api", "book/back/bibliography")
    result = book.build(BOOK_REPOSITORY="https://github.com/owner/course.git")
    assert result.returncode == 0, result.stdout

    site = book.root / "_build/html"
    page = BeautifulSoup((site / "book/part/coins.html").read_text("utf-8"), "html.parser")
    assert "Of 2,000 tosses" in page.article.text
    assert "assert" not in page.article.text and "{eval}" not in page.article.text
    assert "plotly" not in str(page)
    assert [link["href"] for link in page.select(".dropdown-launch-buttons a")] == [
        "https://colab.research.google.com/github/owner/course/blob/gh-pages/launch/coins.ipynb",
        "https://mybinder.org/v2/gh/owner/course/gh-pages?urlpath=lab%2Ftree%2Flaunch%2Fcoins.ipynb",
    ]
    requirement = "git+https://github.com/owner/course@main"
    cells = nbformat.read(site / "launch/coins.ipynb", as_version=4).cells
    assert requirement in next(cell.source for cell in cells if cell.cell_type == "code")
    assert (site / "binder/requirements.txt").read_text() == f"{requirement}\n"


def test_numbers_take_their_value_where_they_stand():
    caption = {"mystnb": {"figure": {"caption": '{eval}`f"{x}"`'}}}
    cells = [
        new_code_cell("from IPython.display import Latex\nx = 0.25; d = {'a': 1234}"),
        new_markdown_cell("""{eval}`f"{x:.0%}"` of {eval}`f"{d['a'] +\n d['a']:,}"`"""),
        new_markdown_cell('{eval}`Latex(f"$p_1 = {x}$")` {eval}`"*$5*"` {eval}`f"{x}"`'),
        new_code_cell("x = 3", metadata=caption),
    ]
    assert running.execute(notebook := new_notebook(cells=cells), ["x + 1"]) == {"x + 1": "4"}
    assert [numbers.prose(cell) for cell in numbers.frozen(notebook).cells[1:]] == [
        "25% of 2,468",
        r"$p_1 = 0.25$ \*\$5\* 0.25",
        "3",
    ]


def test_a_notebook_runs_again_only_when_its_code_or_teachlib_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(running, "library_state", partial(running.fingerprint, tmp_path))
    data = tmp_path / "teachlib" / "data" / "table.csv"
    data.parent.mkdir(parents=True)
    data.write_text("1")

    def run(code="import uuid; uuid.uuid4()", prose="Prose."):
        notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)])
        running.execute(notebook)
        return notebook.cells[1].outputs[0].data["text/plain"]

    first = run()
    assert run(prose="Other prose.") == first
    data.write_text("2")
    assert run() != first
    with pytest.raises(running.RunError):
        run(code="1 / 0")


def test_an_answer_key_outdates_only_the_notebooks_that_use_checks(tmp_path):
    (key := tmp_path / "exercises" / "coins.py").parent.mkdir()
    before = [running.fingerprint(tmp_path, checks) for checks in (True, False)]
    key.write_text("CHECKS = {}")
    assert running.fingerprint(tmp_path, True) != before[0]
    assert running.fingerprint(tmp_path, False) == before[1]
