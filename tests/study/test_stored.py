"""The shipped results are what today's code computes, and their summaries are right."""

import pandas as pd
import pytest
from sklearn.metrics import log_loss

import teachlib as tl
from teachlib.study import tables
from teachlib.study.fold import score_fold, share_work
from teachlib.study.lineup import METHODS, MODELS
from teachlib.study.published import published_scores
from teachlib.study.threshold import DATASETS
from teachlib.thresholding.fitting import seeded
from teachlib.thresholding.held_out import stratified_folds

COLUMNS = ["tp", "fp", "fn", "tn", "f1", "auc", "gmean", "recall", "threshold"]


@pytest.mark.parametrize(
    ("study", "dataset", "seed", "fold"),
    [
        ("threshold", "hypothyroid", 0, 1),
        ("threshold", "heartdisease", 0, 3),
        ("beyond", "abalone", 2, 4),
        ("anneal", "anneal-missing", 0, 2),
    ],
)
def test_a_sample_of_the_stored_results_recomputes(study, dataset, seed, fold):
    if dataset.removesuffix("-missing") not in tl.available_datasets():
        pytest.skip(f"{dataset} is not at hand: set TEACHLIB_DATA to a folder that holds it")
    data = tl.load_dataset(dataset)
    stored = tl.load_results(study).table.set_index("method")
    stored = stored[(stored.dataset == dataset) & (stored.seed == seed) & (stored.fold == fold)]
    if dataset != "heartdisease":  # every sampler and protocol is run on the small set
        stored = stored[~stored.index.str.contains("ROS|RUS|/honest")]
    fresh = pd.DataFrame(
        row
        for names in share_work(list(stored.index)).values()
        for row in score_fold(names, dataset, data.X, data.y, seed, fold)
    ).set_index("method")
    # Iterative fits end a hair apart on different processors; the counts must still be equal.
    pd.testing.assert_frame_equal(fresh[COLUMNS], stored[COLUMNS], atol=2e-3, check_like=True)


@pytest.mark.parametrize("method", ["RuleSet", "BoostedTables"])
def test_the_readable_models_are_still_the_frozen_ones(method):
    study, data = tl.load_results("readable"), tl.load_dataset("hypothyroid")
    key = "dataset == 'hypothyroid' and seed == 1 and fold == 0 and method == @method"
    stored = study.table.query(key).iloc[0]
    model = getattr(tl, method)()
    assert model.get_params().keys() == study.settings["models"][method].keys()
    train, test = stratified_folds(data.y, 5, 1)[0]
    p = (
        seeded(model, 1)
        .fit(data.X.iloc[train], data.y.iloc[train])
        .predict_proba(data.X.iloc[test])
    )
    assert log_loss(data.y.iloc[test], p) == pytest.approx(stored.log_loss, rel=0.02)


def test_the_stored_study_is_the_whole_line_up():
    study = tl.load_results("threshold")
    assert study.settings["methods"] == list(METHODS)
    assert study.settings["models"].keys() == MODELS.keys()
    for name, model in MODELS.items():
        assert study.settings["models"][name].items() <= model.get_params().items()
    assert len(study.table) == len(DATASETS) * 5 * len(METHODS)


def test_our_sets_have_the_papers_counts():
    sets = tables.sets_beside_paper(tl.load_results("threshold").table)
    assert len(sets) == 16
    assert sets["rows"].equals(sets["rows (paper)"])
    assert sets["positives"].equals(sets["positives (paper)"])


def test_published_cells_average_to_the_published_means():
    f1 = published_scores().query("table == 'SMOTE' and metric == 'f1'")
    cells = f1[f1.row != "mean"].groupby("column").paper.mean()
    gap = (cells - f1[f1.row == "mean"].set_index("column").paper).abs()
    assert gap[gap > 0.001].index.tolist() == ["BN-Opt"]  # its cell for dis is damaged


def test_pima_counts_twice_in_a_mean_and_once_in_a_test():
    scores = {"pima": 0.6, "sick": 0.9}
    table = pd.DataFrame(
        {"dataset": name, "method": method, "fold": fold, **dict.fromkeys(tables.METRICS, score)}
        for name, score in scores.items()
        for method in ("NaiveBayes", "TAN")
        for fold in range(5)
    )
    assert tables.mean_scores(table).f1["TAN"] == pytest.approx((0.6 + 0.6 + 0.9) / 3)
    assert tables.wins_against_baselines(table).loc["TAN", "NaiveBayes, plain"] == "0/2/0"
    assert len(tables.left_out(table)) == 13
    assert tables.means_beside_paper(table).difference.isna().all()
