"""Folded cells. One cannot be written inside a dropdown, so those after one move into it."""

from docutils import nodes
from sphinx.application import Sphinx


def is_folded_cell(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and "tag_hide-cell" in node["classes"]


def is_dropdown(node: nodes.Node | None) -> bool:
    return isinstance(node, nodes.container) and node.get("design_component") == "dropdown"


def gather(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(is_folded_cell)):
        if is_dropdown(dropdown := cell.previous_sibling()):
            cell.parent.remove(cell)
            cell["classes"].remove("tag_hide-cell")
            del cell["hide_mode"]
            if "tag_hide-input" in cell["classes"]:
                cell["hide_mode"] = "input"
            dropdown.append(cell)


def name_the_setup(app: Sphinx, doctree: nodes.document) -> None:
    """A chapter's first cell draws nothing, and often stands just above one that does."""
    for cell in doctree.findall(nodes.container):
        if cell.get("nb_element") == "cell_code":
            if cell.get("hide_mode") == "input" and len(cell) == 1:
                cell["prompt_show"], cell["prompt_hide"] = "Show the setup", "Hide the setup"
                follow_the_opening(cell)
            return


def follow_the_opening(cell: nodes.Element) -> None:
    """The setup must run before the first paragraph's numbers, but need not be met first."""
    before, after = cell.previous_sibling(), cell.next_node(descend=False, siblings=True)
    if isinstance(before, nodes.admonition | nodes.title) and isinstance(after, nodes.paragraph):
        section = after.parent
        section.remove(cell)
        section.insert(section.index(after) + 1, cell)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", name_the_setup)
    app.connect("doctree-read", gather, priority=100)
