"""Time an exercise's first check and its later ones in Chromium, on loopback, and count the bytes.

Run `make book` first. Each trial is a new browser profile, with nothing in its cache.
"""

import statistics
import time
from typing import Any

from playwright.sync_api import Page

from press import ROOT, browsing, serving
from press.notebooks import runnable
from press.sources import exercises

TRIALS = 5
sent: list[int] = []


def counted_copy(handler: Any, source: Any, destination: Any) -> None:
    sent.append(destination.write(source.read()))


def check(page: Page, number: int) -> float:
    """The seconds from pressing Check to its verdict."""
    place = page.locator(f".coding[data-number='{number}']")
    return place.evaluate(
        """(place) => new Promise((resolve, reject) => {
        const start = performance.now();
        place.querySelector("[data-do=check]").click();
        new MutationObserver(() => {
            if (place.dataset.status === "stopped") reject(new Error(place.innerText));
            if (place.dataset.status !== "busy") resolve((performance.now() - start) / 1000);
        }).observe(place, { attributes: true });
    })"""
    )


def main() -> None:
    serving.QuietHandler.copyfile = counted_copy
    times: dict[str, list[float]] = {"First check": [], "Later checks": [], "Another page": []}
    with serving.serve(ROOT / "_build" / "html") as address, browsing.chromium() as browser:
        for _ in range(TRIALS):
            page = browser.new_page()
            page.goto(f"{address}exercises/bayes-risk.html")
            browsing.settle(page)
            sent.clear()
            times["First check"].append(check(page, 4))
            first = sum(sent)
            times["Later checks"] += [check(page, number) for number in (2, 3, 4)]
            page.goto(f"{address}exercises/k2.html")
            browsing.settle(page)
            sent.clear()
            times["Another page"].append(check(page, 4))
            page.close()
            time.sleep(1)  # for its worker to end
    for name, seconds in times.items():
        print(f"{name}: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s")
    print(f"Sent for the first check: {first / 1e6:.1f} MB; on another page: {sum(sent):,} bytes")
    needs = [runnable.needs(exercises.read(path)) for path in ROOT.glob("exercises/*.md")]
    lacks = [libraries for of_set in needs for libraries in of_set.values()]
    print(f"Exercises with a check that run on their page: {lacks.count([])} of {len(lacks)}")


if __name__ == "__main__":
    main()
