"""Open a built site in the installed Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

# The headless shell is Chromium without its window, and opens a page in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """Yield the browser named by the CHROMIUM variable, or else the one on PATH."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        raise FileNotFoundError("Chromium is not on PATH: install it, or set CHROMIUM to its path")
    # Playwright turns the sandbox off for everyone unless asked; only root needs that.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=not is_root,
            args=["--disable-gpu", "--disable-quic", *flags],
        )
        yield browser
        browser.close()


def settle(page: Page) -> None:
    """Wait until the mathematics is typeset and the explorables are drawn."""
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }"
    )
    page.wait_for_function("!document.querySelector('.explorable:not([data-ready])')")


def unrendered_maths(page: Page) -> list[str]:
    """Formulas that MathJax rejected or never saw, and TeX left in the running text."""
    return page.evaluate(
        r"""() => {
        const article = document.querySelector("article") ?? document.body;
        const found = [];
        for (const formula of article.querySelectorAll(".math")) {
            const bad = formula.querySelector("[data-mjx-error], g[data-mml-node=mtext][fill=red]");
            if (bad || !formula.querySelector("mjx-container svg"))
                found.push(bad?.dataset.mjxError ?? formula.textContent);
        }
        const prose = article.cloneNode(true);
        prose.querySelectorAll(".math, mjx-container, pre, code, script, style, .cell_output")
            .forEach((node) => node.remove());
        const tex = /.{0,30}(\$\$|\\[a-zA-Z]{2,}|\{eval\}|\$(\w|[^$\s]*[_^][^$\s]*)\$).{0,30}/g;
        return found.concat(prose.textContent.match(tex) ?? []);
    }"""
    )
