"""Run a notebook, at most once for each state of its code and teachlib.

The site, the kit and the rest share its cache, which a passing run under nbval also fills.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from functools import cache, cached_property, partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple

import matplotlib.font_manager  # noqa: F401 (or a first kernel would say that it is listing fonts)
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from press import ROOT, lenient
from press.kernels import forking
from press.sources import beside, numbers, own_table
from press.sources.numbers import MIME
from press.sources.outline import is_unseen
from teachlib.files import write_whole

CACHE = ROOT / "_build" / "executed"
CELL_TIMEOUT = 600
# The values go out as `{eval}` would show them, but a bare number without NumPy's repr.
VALUES = """\
get_ipython().display_pub.publish({{{mime!r}: {{"values": [
    {{"text/latex": v._repr_latex_()}} if hasattr(v, "_repr_latex_")
    else {{"text/plain": f"{{f'{{v}}'!r}}"}} for v in [
{expressions}]]}}}})"""
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"}
CORES = min(os.cpu_count() or 1, 8)
_turns: dict[Path, Lock] = {}  # two threads may want the same notebook


class RunError(ValueError):
    """A cell raised, ran for too long or killed its kernel."""


class Step(NamedTuple):
    """Code to run: cell number `cell`, or the `expressions` in the prose that follows it."""

    cell: int
    code: NotebookNode
    expressions: Sequence[str] = ()


def steps(notebook: NotebookNode, afterwards: Sequence[str] = ()) -> list[Step]:
    """What running a notebook comes to. However its prose is cut or reworded, this is the same."""
    found: list[Step] = []
    waiting: set[str] = set()
    is_lenient = own_table.is_named(notebook)

    def compute(after: int, expressions: Iterable[str]) -> None:
        if ordered := sorted(expressions):
            call, helper = ("_attempt(lambda: ", lenient.ATTEMPT) if is_lenient else ("(", "")
            listed = "".join(f"        {call}{expression}),\n" for expression in ordered)
            code = new_code_cell(helper + VALUES.format(mime=MIME, expressions=listed))
            found.append(Step(after, code, ordered))

    last = -1
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            compute(last, waiting)
            tags = [tag for tag in cell.metadata.get("tags", []) if tag == "raises-exception"]
            may_fail = is_lenient and is_unseen(cell)
            source = own_table.guarded(cell.source, lenient.FAILED) if may_fail else cell.source
            found.append(Step(number, new_code_cell(source, metadata={"tags": tags})))
            last, waiting = number, set()
        waiting.update(numbers.expressions(numbers.prose(cell)))
    compute(last, waiting)
    compute(len(notebook.cells), afterwards)
    if any(expression.startswith("Latex(") for expression in afterwards):  # slides import nothing
        found[-1].code.source = f"from IPython.display import Latex\n{found[-1].code.source}"
    if files := beside.of(notebook):
        found[0].code.metadata["beside"] = beside.digests(files)  # which makes it part of the key
    return found


class Kernel(ExitStack):
    """A kernel in a new folder, since a notebook has to work when it is downloaded alone.

    It starts when first needed. Short notebooks may share one, and so import teachlib only once.
    """

    @cached_property
    def _client(self) -> NotebookClient:
        client = NotebookClient(
            new_notebook(cells=[new_code_cell()]),
            kernel_name="python3",
            timeout=CELL_TIMEOUT,
            startup_timeout=CELL_TIMEOUT,
            record_timing=False,
            extra_arguments=["--log-level=ERROR"],
        )
        forking(client.create_kernel_manager())
        self._folder = self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        self.enter_context(client.setup_kernel(cwd=self._folder))
        return client

    def run(self, cells: list[NotebookNode], files: Mapping[str, str] | None = None) -> None:
        """Give the cells their outputs. They find the `files` beside them."""
        is_used, client = "_client" in vars(self), self._client
        beside.copy(files or {}, self._folder)
        try:
            for cell in [new_code_cell("%reset -f")] * is_used + cells:
                client.execute_cell(cell, 0)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            if not isinstance(error, CellExecutionError):  # the next notebook needs a new kernel
                self.close()
                del self._client
            raise RunError(re.sub(r"\x1b\[[0-9;]*m", "", f"a cell failed: {error}")) from None


def execute(
    notebook: NotebookNode, afterwards: Sequence[str] = (), shared: Kernel | None = None
) -> dict[str, str]:
    """Give a notebook its outputs and numbers, in place. Return the values of `afterwards`.

    A cell that fails raises `RunError`, and nothing is cached.
    """
    planned = steps(notebook, afterwards)
    path = entry(planned, shared is not None)
    with _turns.setdefault(path, Lock()):
        if not path.exists():
            start = time.perf_counter()
            with Kernel() if shared is None else nullcontext(shared) as kernel:
                kernel.run([step.code for step in planned], beside.of(notebook))
            store(path, [step.code.outputs for step in planned], time.perf_counter() - start)
    ran = json.loads(path.read_bytes())

    values: dict[int, dict[str, Any]] = {}
    count = 0
    for step, outputs in zip(planned, ran["outputs"], strict=True):
        if step.expressions:
            shown = next(out["data"][MIME] for out in outputs if MIME in out.get("data", {}))
            values[step.cell] = dict(zip(step.expressions, shown["values"], strict=True))
        else:
            count += 1
            cell = notebook.cells[step.cell]
            cell.outputs, cell.execution_count = nbformat.from_dict(outputs), count
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = count
    last = -1
    for number, cell in enumerate(notebook.cells):
        last = number if cell.cell_type == "code" else last
        if used := numbers.expressions(numbers.prose(cell)):
            results = [{"status": "ok", "data": values[last][e], "metadata": {}} for e in used]
            cell.metadata[numbers.STORED] = [
                {"expression": e, "result": result} for e, result in zip(used, results, strict=True)
            ]
    if own_table.is_named(notebook):
        lenient.set_aside(notebook)
    notebook.metadata.update(language_info=LANGUAGE, seconds=ran["seconds"])
    return {e: numbers.as_markdown(v) for e, v in values.get(len(notebook.cells), {}).items()}


def entry(planned: list[Step], shared: bool = False) -> Path:
    """Where the outputs of these steps are cached. A shared kernel's are kept apart."""
    state = library_state(any("teachlib.checks" in step.code.source for step in planned))
    code = json.dumps([state, shared, [(s.code.source, s.code.metadata) for s in planned]])
    return CACHE / f"{hashlib.sha256(code.encode()).hexdigest()[:24]}.json"


def store(path: Path, outputs: list[list[NotebookNode]], seconds: float) -> None:
    """Cache a run in which every step passed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps({"outputs": outputs, "seconds": seconds}).encode())


def fingerprint(root: Path, checks: bool = True) -> str:
    """A digest of what outputs depend on: teachlib, its data and the pinned versions.

    Without ``checks`` it leaves out the exercises' checks and keys, which no chapter runs.
    """
    paths = {*root.glob("teachlib/**/*"), *root.glob("exercises/*.py"), root / "requirements.txt"}
    if not checks:
        paths -= {*root.glob("teachlib/checks/**/*"), *root.glob("exercises/*.py")}
    digest = hashlib.sha256()
    for path in sorted(paths):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


@cache
def library_state(checks: bool = True) -> str:
    """The fingerprint of this checkout, taken once a process."""
    return fingerprint(ROOT, checks)


def side_by_side(job: Callable[[Any], object], items: Iterable[Any]) -> None:
    """Fill the cache on every core, and wait for that."""
    for item in items:
        ahead(partial(job, item))
    catch_up()


def ahead(job: Callable[[], object]) -> None:
    """Fill a cache in the background. A job that fails will fail again when its turn comes."""
    _pool().apply_async(job)


def catch_up() -> None:
    """Wait for every job that was started `ahead`."""
    _pool().close()
    _pool().join()
    _pool.cache_clear()


@cache
def _pool() -> ThreadPool:
    return ThreadPool(CORES)  # unlike an executor, it drops its queue at Ctrl+C
