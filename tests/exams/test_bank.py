"""What every chapter's questions, and every paper, must satisfy."""

import re
from collections import Counter

import pytest
from pypdf import PdfReader

from press import ROOT, secret
from press.outputs import exam
from press.sources import questions
from press.sources.outline import Outline

OUTLINE = Outline(ROOT)


def text_of(question):
    asked = [question.setting, *(part.asks for part in question.parts)]
    return "\n".join(asked), "\n".join(step for part in question.parts for _, step in part.steps)


@pytest.mark.parametrize("chapter", OUTLINE.chapters)
def test_a_chapter_has_each_kind_of_question_with_numbers_that_follow_the_seed(chapter):
    banks = [questions.drawn(ROOT, chapter, seed) for seed in range(40)]
    assert {q.kind for q in banks[0].values()} == {"calculation", "derivation", "criticism"}
    own_tests = (ROOT / "tests/exams" / f"test_{chapter.replace('-', '_')}.py").read_text("utf-8")
    on_the_site = OUTLINE.text(f"exercises/{chapter}")
    for name, first in banks[0].items():
        assert f'"{chapter} {name}"' in own_tests, "its answers are not tested"
        assert f"## {first.title}\n" not in on_the_site
        assert text_of(first) == text_of(questions.drawn(ROOT, chapter, 0)[name])
        assert len({text_of(bank[name])[0] for bank in banks}) >= 5, name
        for question in (bank[name] for bank in banks):
            assert question.marks == first.marks
            assert 0.6 <= question.marks / question.minutes <= 1.2
            assert all(1 <= marks <= 3 for part in question.parts for marks, _ in part.steps)
            unfit = r"\d\.\d{7}|\de[-+]\d|\bnan\b|np\.(float|int)|\{(eval|ref|eq|term)\}"
            assert not re.findall(unfit, "\n".join(text_of(question))), name


def printed(text):
    """Each number in a scheme, with how far its rounding may have moved it."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    for top, bottom in re.findall(r"(\d+)/([1-9]\d*)", text):
        yield int(top) / int(bottom), 0
    for number, decimals, percent in re.findall(r"(-?\d+\.?(\d*))(%?)", text):
        scale = 0.01 if percent else 1
        yield scale * float(number), scale * 0.5 / 10 ** len(decimals)


@pytest.mark.parametrize("chapter", OUTLINE.chapters)
def test_the_numbers_that_mark_homework_are_those_of_the_scheme(chapter):
    for seed in range(10):
        for question in questions.drawn(ROOT, chapter, seed).values():
            assert question.kind != "calculation" or any(p.numbers for p in question.parts)
            for part in question.parts:
                assert bool(part.automatic) == bool(part.numbers)
                shown = list(printed(" ".join(step for _, step in part.steps)))
                for label, value in part.numbers.items():
                    # A scheme may say "a loss of" in place of a sign.
                    gap = min(abs(abs(value) - abs(x)) - rounding for x, rounding in shown)
                    assert gap < 1e-9, (question.title, label)


@pytest.mark.parametrize("count", [3, 12, None])
@pytest.mark.parametrize("minutes", [60, 90])
def test_a_paper_fills_its_time_and_spreads_over_the_chapters_and_kinds(count, minutes):
    chapters = OUTLINE.choose([])[:count]
    for seed in range(5):
        paper = exam.choose(ROOT, chapters, seed, minutes)
        assert minutes - 15 < sum(q.minutes for _, q in paper) <= minutes
        asked = Counter(page for page, _ in paper)
        fewest = min(asked[page] for page in chapters)
        for page in (page for page in chapters if asked[page] > fewest + 1):
            # It may only have filled a gap that was too short for the neglected chapters.
            gap = minutes - sum(q.minutes for _, q in paper)
            gap += min(q.minutes for on, q in paper if on == page)
            rest = [questions.drawn(ROOT, p.name, seed) for p in chapters if asked[p] == fewest]
            assert all(q.minutes > gap for bank in rest for q in bank.values())
        assert len({q.kind for _, q in paper}) == 3


def test_too_little_time_is_named():
    with pytest.raises(ValueError, match="2 minutes is too short"):
        exam.choose(ROOT, OUTLINE.choose([]), 0, 2)


@pytest.mark.slow
def test_every_question_prints_and_only_the_scheme_has_the_answers(tmp_path):
    exam.main([], seed=2718, minutes=10_000, out=tmp_path / "exam")
    pages, scheme_pages = (
        [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
        for path in sorted(tmp_path.glob("exam/*.pdf"))
    )
    paper, scheme = " ".join(pages), " ".join(scheme_pages)
    assert paper.count("marks, about") == scheme.count("marks, about") >= 3 * len(OUTLINE.chapters)
    assert "Only the ill count" in scheme
    assert "Only the ill count" not in paper
    assert "Name Student ID" in pages[0]
    (version,) = set(re.findall(r"[Vv]ersion (\w+)", scheme[:200]))
    for page in pages:  # its questions are whole if their parts' marks add up
        assert f"Version {version}" in page
        headed = sum(map(int, re.findall(r"(\d+) marks, about", page)))
        assert headed == sum(map(int, re.findall(r"\[(\d+)\]", page)))

    first = (tmp_path / "exam/paper.pdf").read_bytes()
    exam.main(["k2"], seed=1, minutes=30, out=tmp_path / "exam")
    assert (tmp_path / "exam/paper-earlier-1.pdf").read_bytes() == first


def test_a_paper_follows_the_secret_and_not_only_the_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(exam, "print_pages", lambda folder: None)

    def paper(seed):
        exam.main(["curves", "data", "k2"], seed, 90, tmp_path / "exam")
        return (tmp_path / "exam/paper.html").read_text("utf-8")

    mine = paper(7)
    assert paper(7) == mine != paper(8)
    secret.FILE.unlink()  # as in a student's clone, who has read the 7 in a kit
    assert paper(7) != mine


def test_a_paper_leaves_the_homeworks_questions_until_last():
    chapters = OUTLINE.choose(["curves"])
    titles = [q.title for q in questions.drawn(ROOT, "curves", 0).values()]
    for seed in range(6):
        ((_, asked),) = exam.choose(ROOT, chapters, seed, 16, seen=titles[:2])
        assert asked.title == titles[2]
