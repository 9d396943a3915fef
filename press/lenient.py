"""Let a chapter's hidden cells and numbers fail on an instructor's table, and note which did."""

import re

from nbformat import NotebookNode

from press.sources import numbers, own_table
from press.sources.numbers import MIME
from press.sources.outline import is_unseen

# A number that raises or is not finite has no value.
ATTEMPT = f"""\
def _attempt(compute):
    try:
        value = compute()
    except Exception:
        return {own_table.UNKNOWN!r}
    is_lost = __import__("re").search(r"\\b(nan|inf)\\b", f"{{getattr(value, 'data', value)}}")
    return {own_table.UNKNOWN!r} if is_lost else value
"""
FAILED = f"get_ipython().display_pub.publish({{{MIME!r}: {{'failed': LINE}}}})"


def set_aside(notebook: NotebookNode) -> None:
    """Mark what failed on an instructor's table, and leave a notebook that runs anywhere."""
    broken, failed, notes = {}, {}, []
    for number, cell in enumerate(notebook.cells):
        failed[number] = {e for e, v in numbers.values([cell]).items() if v == own_table.UNKNOWN}
        outputs = cell.get("outputs", [])
        reports = [out for out in outputs if MIME in out.get("data", {})]
        if lines := {out.data[MIME]["failed"] for out in reports}:
            broken[number] = own_table.claims(cell.source, lines)
            cell.source = own_table.guarded(cell.source, "pass", lines)
        warnings = [out for out in outputs if out.get("name") == "stderr"]
        if warnings and not is_unseen(cell):  # it would fail the build, so it is listed instead
            said = re.sub(r"^.*?:\d+: ", "", warnings[0].text).split("\n")[0]
            notes.append((number, cell.source.split("\n")[0], f"this cell warns, “{said}”"))
        if reports or warnings:
            cell.outputs = [out for out in outputs if out not in reports + warnings]
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "nbval-ignore-output"]
    notes += [(p.cell, p.text, p.reason) for p in own_table.mark(notebook, broken, failed)]
    claims = [claim for messages in broken.values() for claim in messages]
    notebook.metadata["own_table"] = {"notes": sorted(notes, key=lambda n: n[0]), "claims": claims}
