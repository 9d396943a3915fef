"""Computed numbers in prose: MyST's `{eval}` role.

The runner leaves each cell's values in its `user_expressions`, where jupyterlab-myst and mystmd
also keep them. `frozen` then writes them into the text, for readers that have no kernel.
"""

import ast
import copy
import re
from collections.abc import Callable, Iterable
from functools import partial

from nbformat import NotebookNode

ROLE = re.compile(r"\{eval\}`([^`]+)`")
MIME = "application/x.prose-values+json"  # the type in which a kernel reports them
STORED = "user_expressions"


def one_line(expression: str) -> str:
    """An expression as Markdown reads it: a role may run over the end of a line."""
    return re.sub(r"\s*\n\s*", " ", expression).strip()


def expressions(text: str) -> list[str]:
    """The expressions in a text, each once."""
    return list(dict.fromkeys(map(one_line, ROLE.findall(text))))


def prose(cell: NotebookNode) -> str:
    """A text cell's source, or the caption of a code cell's figure."""
    if cell.cell_type == "markdown":
        return cell.source
    return cell.metadata.get("mystnb", {}).get("figure", {}).get("caption", "")


def rewrite(cell: NotebookNode, change: Callable[[str], str]) -> None:
    """Change a cell's prose in place."""
    if cell.cell_type == "markdown":
        cell.source = change(cell.source)
    elif caption := prose(cell):
        cell.metadata["mystnb"]["figure"]["caption"] = change(caption)


def as_markdown(data: dict[str, str]) -> str:
    """A value as it should stand in the text: a formula, or else words that stay words.

    >>> as_markdown({"text/plain": "'2 * 3'"}), as_markdown({"text/latex": "$x_1$"})
    ('2 \\\\* 3', '$x_1$')
    """
    if "text/latex" in data:
        return data["text/latex"]
    return re.sub(r"[\\`*_$<\[\]|]", r"\\\g<0>", ast.literal_eval(data["text/plain"]))


def values(cells: Iterable[NotebookNode]) -> dict[str, str]:
    """The first value that each expression takes in some executed cells."""
    stored = [item for cell in cells for item in cell.metadata.get(STORED, [])]
    return {item["expression"]: as_markdown(item["result"]["data"]) for item in reversed(stored)}


def filled(text: str, known: dict[str, str]) -> str:
    """The text with its numbers written in."""
    return ROLE.sub(lambda match: known[one_line(match[1])], text)


def frozen(notebook: NotebookNode) -> NotebookNode:
    """A copy of an executed notebook with its numbers written in."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if known := values([cell]):
            rewrite(cell, partial(filled, known=known))
            del cell.metadata[STORED]
    return notebook
