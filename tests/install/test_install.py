"""teachlib works in a new environment, away from the checkout and without the book's tools.

Nothing here is pinned: users get the newest versions, or keep the old ones that they have.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
import yaml
from nbformat.v4 import new_notebook
from packaging.requirements import Requirement
from packaging.version import Version

from press import ROOT, running
from press.extension.launch import with_installer
from press.notebooks import editions
from press.sources import beside, exercises, own_table
from press.sources.outline import Outline
from press.version import RELEASE
from press.wheel import wheel
from teachlib import load_dataset

pytestmark = pytest.mark.slow
UV = (sys.executable, "-m", "uv", "--quiet", "--no-config", "--no-python-downloads")
NEEDS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
LOWEST = {need.name: next(iter(need.specifier)).version for need in map(Requirement, NEEDS)}
PINS = [f"{name}=={version}" for name, version in LOWEST.items()]
PYTHONS = ("3.11", "3.15")  # the oldest and the newest
PLATFORMS = ("linux", "windows", "aarch64-apple-darwin", "x86_64-apple-darwin")

USE = """
import importlib.metadata, json
from imblearn.pipeline import make_pipeline
import teachlib as tl

for name in tl.__all__:
    getattr(tl, name)
clinic = tl.load_dataset("hypothyroid")
model = tl.BayesNetClassifier(structure="tan").fit(clinic.X, clinic.y)
tl.draw_network(model).figure.savefig("network.png")
rule = tl.OptimalThresholdClassifier(make_pipeline(tl.SMOTE(random_state=0), tl.NaiveBayes()))
rule.fit(clinic.X, clinic.y)

table = clinic.X[["TSH", "FTI", "sex"]].assign(ill=clinic.y).head(400)
table.to_csv("clinic.csv", index=False, sep=";")
print(json.dumps({
    "file": tl.__file__,
    "counts": [len(clinic.y), int(clinic.y.sum())],
    "found": [int(m.predict(clinic.X)[clinic.y == 1].sum()) for m in (model, rule)],
    "shapes": [tl.read_table(name).shape for name in ("clinic.csv", "clinic.xlsx")],
    "installed": {
        d.name.lower().replace("_", "-"): d.version for d in importlib.metadata.distributions()
    },
}))
"""


def run(*command, cwd=None):
    variables = os.environ | {"MPLBACKEND": "agg", "PYTHONDONTWRITEBYTECODE": ""}
    result = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The Python of a new environment that holds the wheel, with "newest" or "lowest" versions."""

    @cache
    def environment(versions):
        folder = tmp_path_factory.mktemp(versions)
        run(*UV, "venv", "--python", os.environ.get("INSTALL_PYTHON", sys.executable), folder)
        python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        pins = PINS if versions == "lowest" else []
        run(*UV, "pip", "install", "--python", python, wheel(), *pins)
        return python

    return environment


@pytest.fixture
def workbook(tmp_path):
    """It is written here, since teachlib only reads workbooks."""
    clinic = load_dataset("hypothyroid")
    table = clinic.X[["TSH", "FTI", "sex"]].assign(ill=clinic.y).head(400)
    table.to_excel(tmp_path / "clinic.xlsx", index=False)


@pytest.mark.usefixtures("workbook")
@pytest.mark.parametrize("versions", ["newest", "lowest"])
def test_the_wheel_fits_reads_and_compares(versions, environment, tmp_path):
    python = environment(versions)
    seen = json.loads(run(python, "-I", "-c", USE, cwd=tmp_path))
    assert seen["file"].startswith(str(python.parents[1]))
    assert seen["counts"] == [3163, 151]
    assert min(seen["found"]) > 151 / 2
    assert seen["shapes"] == [[400, 4], [400, 4]]
    assert not {"jupyter-book", "sphinx", "ipykernel", "pytest", "plotly"} & set(seen["installed"])
    is_old = Version(seen["installed"]["pandas"]) == Version(LOWEST["pandas"])
    assert is_old == (versions == "lowest")
    if is_old:  # the newest versions go that way after the installation from git
        from_compare_to_monitor(python, tmp_path)


def from_compare_to_monitor(python, folder):
    teachlib = python.with_name("teachlib")
    run(teachlib, "compare", "clinic.csv", "--target", "ill", "--jobs=1", "--out=out", cwd=folder)
    assert "TSH" in (folder / "out" / "report.html").read_text("utf-8")
    run(teachlib, "predict", "out/rule.json", "clinic.xlsx", "--out=scored.csv", cwd=folder)
    scored = pd.read_csv(folder / "scored.csv")
    assert len(scored) == 400
    assert (scored.flagged == scored.ill).mean() > 0.9
    said = run(teachlib, "monitor", "out/rule.json", "clinic.csv", cwd=folder)
    assert said.startswith("No warning.")


def faults(python, notebooks, folder):
    run(*UV, "pip", "install", "--python", python, "ipython", "pgmpy", *PINS)
    (folder / "cells.json").write_text(json.dumps(notebooks))
    run(python, "-I", Path(__file__).with_name("run_cells.py"), "cells.json", cwd=folder)
    lines = (folder / "faults.jsonl").read_text().splitlines()
    return {page: fault for page, fault in map(json.loads, lines) if fault}


def test_the_short_course_and_every_set_hold_at_the_lowest_versions(environment, tmp_path):
    """With each part's first chapter. The sets run in a variant that no other test tries."""
    outline = Outline(ROOT)
    settings = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))["sphinx"]["config"]
    short = [outline.chapters[name].docname for name in settings["routes"]["short"]["chapters"]]
    firsts = [part["chapters"][0]["file"] for part in outline.toc["parts"]]

    def read(page):
        if not page.startswith("exercises/"):
            return outline.read(page)
        return editions.solutions(editions.variant(exercises.read(ROOT / f"{page}.md"), 2))

    notebooks = {
        page: [
            (code.source, "raises-exception" in code.metadata.get("tags", ()), expressions)
            for _, code, expressions in running.steps(notebook)
        ]
        for page in outline.pages
        if page.startswith("exercises/") or page in short + firsts
        if "kernelspec" in (notebook := read(page)).metadata
        and not (own_table.is_named(notebook) or beside.of(notebook))  # an instructor's own
    }
    assert {"book/networks/graphs", "exercises/scoring"} <= set(notebooks)
    planted = {
        "a false claim": [("assert 1 > 2", False, [])],
        "a lost number": [("x = 1e999 - 1e999", False, []), ("", False, ["f'{x:.0f}'"])],
    }
    found = faults(environment("lowest"), notebooks | planted, tmp_path)
    assert set(found) == set(planted), "\n".join(f"{p}: {fault}" for p, fault in found.items())


@pytest.fixture
def repository(tmp_path):
    """A git repository of the files that a clone would have, as they are now, and one more key."""
    folder = tmp_path / "repository"
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    (folder / "exercises" / "dice.py").write_text("CHECKS = {}\n")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Copy", cwd=folder)
    return folder


@pytest.mark.usefixtures("workbook")
def test_the_first_cell_of_a_launched_notebook_installs_it(repository, environment, tmp_path):
    python = environment("newest")
    run(*UV, "pip", "install", "--python", python, "ipython", "pip")
    run(*UV, "pip", "uninstall", "--python", python, "teachlib")
    cell = with_installer(new_notebook(), f"git+{repository.as_uri()}").cells[0].source
    (tmp_path / "cell.ipy").write_text(f"{cell}\n{USE}")
    seen = json.loads(run(python, "-m", "IPython", "cell.ipy", cwd=tmp_path).splitlines()[-1])
    assert seen["file"].startswith(str(python.parents[1]))
    assert seen["counts"] == [3163, 151]
    assert run(python.with_name("teachlib"), "--version").split() == ["teachlib", RELEASE]
    from_compare_to_monitor(python, tmp_path)


def test_pip_replaces_one_build_with_another_in_either_order_and_from_git(repository, tmp_path):
    run(*UV, "venv", "--python", sys.executable, folder := tmp_path / "env")
    pip = (sys.executable, "-m", "pip")
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", repository, cwd=tmp_path)
    (other,) = tmp_path.glob("*.whl")
    builds = [
        (wheel(), False),
        (other, True),
        (wheel(), False),
        (f"git+{repository.as_uri()}", True),
    ]
    for build, has_dice in builds:
        run(*pip, "--python", folder, "install", "--no-deps", "--no-compile", build)
        assert any(folder.glob("**/teachlib/checks/_keys/dice.py")) == has_dice, build
    assert next(folder.glob("**/teachlib-*.dist-info")).stem == other.name.split("-py3")[0]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_package_resolves_to_wheels_alone(python, platform, tmp_path):
    """pip takes the newest release even if it must be compiled, so that one needs the wheel."""
    (needs := tmp_path / "needs.in").write_text("\n".join(NEEDS))
    target = (f"--python-version={python}", f"--python-platform={platform}")
    run(*UV, "pip", "compile", *target, needs, "--output-file", newest := tmp_path / "newest.txt")
    run(*UV, "pip", "compile", *target, "--no-deps", "--only-binary=:all:", newest)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pin_has_a_wheel(platform):
    """uv fails, and names the pin, if one would have to be compiled."""
    target = (f"--python-version={PYTHONS[0]}", f"--python-platform={platform}")
    run(
        *UV,
        "pip",
        "compile",
        *target,
        "--no-deps",
        "--only-binary=:all:",
        ROOT / "requirements.txt",
    )
