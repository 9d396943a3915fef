"""The figures printed by Thai-Nghe, Do and Schmidt-Thieme."""

import pandas as pd

from teachlib.study.store import STORED

BASELINES = ("NaiveBayes", "BayesNet", "SMOTE", "TLINK", "BNCost")

CAUTION = (
    "The paper's figures were read from a machine conversion of its tables. The averages are "
    "firm; single cells serve for rough comparison only, and BN-Opt's cell for dis is damaged."
)


def published_sets() -> pd.DataFrame:
    """Table II: the size of each of the paper's 16 rows. Its attributes include the class."""
    return pd.read_csv(STORED / "published-sets.csv", index_col="row")


def published_scores() -> pd.DataFrame:
    """Tables III and IV, one figure a line: ``table``, ``row``, ``metric``, ``column``, ``paper``.

    ``table`` names the sampler of its Opt classifiers, and ``row`` is a data set or ``"mean"``.
    """
    wide = pd.read_csv(STORED / "published.csv")
    keys = ["table", "row", "metric"]
    return wide.set_index(keys).rename_axis(columns="column").stack().rename("paper").reset_index()


def published_spreads() -> pd.DataFrame:
    """The figure after each ± in Table III, by row and column. The paper does not define it."""
    return pd.read_csv(STORED / "published-spreads.csv", index_col="row")


def published_wins() -> pd.DataFrame:
    """Table III's win/tie/loss of each method (column) against each base (row), as text.

    In our copy BN-Opt's totals against NaiveBayes add up to 17, so one of them is damaged.
    """
    return pd.read_csv(STORED / "published-wins.csv", index_col="base")


def our_name(column: str, table: str, protocol: str = "paper", general: bool = False) -> str:
    """The method of our line-up behind a column of the paper's tables.

    With ``general``, the paper's "general BN" is read as K2 from the empty graph.
    """
    if column in BASELINES:
        return f"{column}/general" if general and column != "NaiveBayes" else column
    return f"{'G' if general and column == 'BN-Opt' else ''}{column}/{table}/{protocol}"
