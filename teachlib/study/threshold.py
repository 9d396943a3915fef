"""The experiment of Thai-Nghe et al.: its data sets, its folds and a line-up of methods."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from teachlib.datasets import load_dataset
from teachlib.study.fold import score_fold, share_work
from teachlib.study.lineup import FOLDS, METHODS, MODELS, RESAMPLED_ONLY, SAMPLERS, select_methods
from teachlib.study.runner import Task, run_study
from teachlib.study.store import RESULTS_FILE, Results, load_results

THYROID = ("allbp", "allhyper", "allrep", "ann", "dis", "hypothyroid", "sick")

DEVELOPMENT = ("abalone", "anneal", "heartdisease", "ijcnn", "nursery", "pima")
"""The only sets on which variants of the log-linear network were compared, with seed 0."""

DATASETS = tuple(sorted([*THYROID, *DEVELOPMENT, "breastcancer", "transfusion"]))
"""The paper's 16 rows are these 15 sets, with pima listed twice."""


def run_threshold_study(
    datasets: Sequence[str] = DATASETS,
    methods: Sequence[str] = ("*",),
    seeds: Sequence[int] = (0,),
    out: str | Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> Results:
    """Score methods by stratified five-fold validation, all on the same folds.

    See the chapter on the replication.

    This is ``teachlib replicate``. ``methods`` takes names and ``*`` patterns. The result's
    ``table`` has a row for each data set, seed, fold and method. With ``out``, the run is saved
    as it goes and resumes if it is stopped.

    Examples
    --------
    >>> results = run_threshold_study(["hypothyroid"], ["BayesNet"])
    >>> int((results.table.tp + results.table.fn).sum())
    151
    """
    names, datasets, seeds = select_methods(methods), sorted(set(datasets)), sorted(set(seeds))
    if not (names and datasets and seeds):
        raise ValueError("A study needs at least one data set, one method and one seed.")
    if not 0 <= seeds[0] <= seeds[-1] < 2**32:
        raise ValueError(f"A seed must be a whole number from 0 to {2**32 - 1}, not {seeds}.")
    if out is not None and Path(out, RESULTS_FILE).exists():
        in_version_0_1 = [name for name in names if name not in RESAMPLED_ONLY]
        if load_results(Path(out)).settings.get("methods") == in_version_0_1:
            names = in_version_0_1  # the same patterns match more now, but that run is finished
    loaded = [load_dataset(name) for name in datasets]
    if many := [data.name for data in loaded if data.y.nunique() != 2]:
        raise ValueError(f"This study is for two classes, and {many[0]} has more.")
    # The largest set goes first, so that no worker is left alone with it at the end.
    tasks: dict[str, Task] = {
        f"{data.name}-{seed}-{fold}-{group}": partial(
            score_fold, members, data.name, data.X, data.y, seed, fold
        )
        for data in sorted(loaded, key=lambda data: -data.X.size)
        for seed in seeds
        for fold in range(FOLDS)
        for group, members in share_work(names).items()
    }
    used = [METHODS[name] for name in names]
    settings = {
        "study": "threshold",
        "datasets": datasets,
        "methods": names,
        "seeds": seeds,
        "folds": FOLDS,
        "samplers": {m.sampler: [repr(s) for s in SAMPLERS[m.sampler]] for m in used},
        "models": {m.model: MODELS[m.model].get_params() for m in used},
    }
    return run_study(tasks, settings, out, jobs, scheduler, progress)
