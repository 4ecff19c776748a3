"""Counts what a person does to a page, inside the page, so that no helper can leave a tap out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page

# A touch is one tap. So is a field that is focused without one, and a list is two: to open it and to choose.
_COUNTER = """
let touched = null;
const count = (taps) => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + taps);
const isField = (node) => node.matches?.("input, textarea");
addEventListener("pointerdown", ({ target }) => { touched = target.control ?? target; count(1); }, true);
addEventListener("focusin", ({ target }) => isField(target) && target !== touched && count(1), true);
addEventListener("change", ({ target }) => target.matches("select") && count(2), true);
"""


class Taps(Counter[str]):
    @contextmanager
    def visit(self, page: Page, link: str, task: str) -> Iterator[None]:
        """Opening the bookmark is a tap too. Several visits for one task add up."""
        page.goto(link)
        page.evaluate("sessionStorage.taps = 1")
        yield
        self[task] += page.evaluate("Number(sessionStorage.taps)")


def count_taps(page: Page) -> Page:
    page.add_init_script(_COUNTER)
    return page
