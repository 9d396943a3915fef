"""What must hold of every chapter's exercises, checks, quiz and teaching file."""

import subprocess
import sys

import pytest

from press import ROOT, running
from press.checking import lessons as check_lesson
from press.notebooks.plain import Flattener
from press.sources import exercises
from press.sources.outline import Outline
from press.sources.references import Speller

OUTLINE = Outline(ROOT)
pytestmark = pytest.mark.parametrize("name", OUTLINE.chapters)


@pytest.fixture(scope="module")
def kernel():
    with running.Kernel() as kernel:
        yield kernel


def source(name):
    return exercises.read(ROOT / "exercises" / f"{name}.md")


def test_each_check_accepts_a_right_answer_and_rejects_blank_and_wrong_ones(name):
    assert [p for seed in range(2) for p in check_lesson.check_problems(name, seed)] == []


def test_the_untouched_notebook_runs_and_passes_nothing(name, kernel):
    assert list(check_lesson.student_problems(source(name), kernel)) == []


def test_the_set_quiz_and_slides_are_complete(name):
    assert [*check_lesson.form_problems(source(name)), *check_lesson.plan_problems(name)] == []


def test_the_downloaded_chapter_needs_no_hidden_cell(name):
    page = OUTLINE.chapters[name]
    notebook = Flattener(Speller(OUTLINE, page, {})).notebook(OUTLINE.read(page.docname))
    # Its hidden cells are gone, so no other cell may need a name that they define.
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    ruff = [sys.executable, "-m", "ruff", "check", "--select=F821", "--quiet", "-"]
    code = f"from IPython.display import display\n{code}"
    result = subprocess.run(ruff, input=code, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
