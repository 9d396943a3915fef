"""The table that a chapter runs on: the thyroid clinic's, or an instructor's own in its place."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score

from teachlib.datasets import Dataset, load_dataset
from teachlib.datasets.catalogue import CATALOGUE

CLINIC = "hypothyroid"


@dataclass(frozen=True, repr=False, eq=False)
class LessonTable(Dataset):
    """A :class:`Dataset` that offers stand-ins where a chapter names a column that it lacks.

    Each stand-in is announced in a printed line. It is the column of the same kind that says most
    about the class, judged on all the rows: fit for an illustration, and not for a test score.

    >>> load_table("credit-g").numbers("TSH")
    credit-g has no column TSH: duration stands in.
    ['duration']
    """

    def numbers(self, *names: str) -> list[str]:
        """The names of these numeric columns, or of their stand-ins."""
        return self._pick(names, self.X.select_dtypes("number"), "numbers")

    def categories(self, *names: str) -> list[str]:
        """The names of these categorical columns, or of their stand-ins."""
        return self._pick(names, self.X.select_dtypes("category"), "categories")

    def meets(self, condition: str) -> np.ndarray:
        """Which rows meet a condition such as ``"TSH > 6 and FTI < 65"``. A gap meets no limit.

        If the table lacks a column, the stand-in is a limit on its most telling number, which
        about as many rows meet as are positive.
        """
        try:
            return self.X.eval(condition, engine="python").to_numpy(dtype=bool)
        except pd.errors.UndefinedVariableError as error:
            if self.name == CLINIC:
                raise ValueError(f"In {condition!r}, {error}.") from None
        column = self.X[self._most_telling(self.X.select_dtypes("number"), 1, "numbers")[0]]
        if column.corr(self.y, method="spearman") > 0:
            sign, limit = "≥", column.quantile(1 - self.y.mean(), interpolation="higher")
        else:
            sign, limit = "≤", column.quantile(self.y.mean(), interpolation="lower")
        print(f"{self.name} cannot test {condition}: {column.name} {sign} {limit:g} stands in.")
        return (column >= limit if sign == "≥" else column <= limit).to_numpy()

    def _pick(self, names: tuple[str, ...], columns: pd.DataFrame, kind: str) -> list[str]:
        absent = [name for name in names if name not in columns]
        if not absent:
            return list(names)
        if self.name == CLINIC:
            raise ValueError(f"{self.name} has no column of {kind} called {absent[0]!r}.")
        spare = columns.drop(columns=list(names), errors="ignore")
        stand_ins = dict(zip(absent, self._most_telling(spare, len(absent), kind), strict=True))
        for name, other in stand_ins.items():
            print(f"{self.name} has no column {name}: {other} stands in.")
        return [stand_ins.get(name, name) for name in names]

    def _most_telling(self, columns: pd.DataFrame, count: int, kind: str) -> list[str]:
        if columns.shape[1] < count:
            raise ValueError(
                f"This chapter needs {count - columns.shape[1]} more column(s) of {kind} than "
                f"{self.name} has."
            )
        return list(self._information[columns.columns].nlargest(count).index)

    @cached_property
    def _information(self) -> pd.Series:
        """Each column's mutual information with the class, with numbers cut into fifths."""
        coded = self.X.copy()
        for name, column in self.X.select_dtypes("number").items():
            coded[name] = np.ceil(5 * column.rank(pct=True))
        return coded.apply(lambda column: mutual_info_score(column.factorize()[0], self.y))


def load_table(
    table: str | os.PathLike[str], target: str | None = None, positive: Any = None, **options: Any
) -> LessonTable:
    """Load the table of a chapter: one of the course's data sets by name, or a file.

    A file is read and checked by :func:`plan_table`, which takes the ``options``, so its
    identifiers, dates and unlabelled rows are left out. Every column of ``X`` is numeric or
    categorical, and ``y`` is 1 where the column ``target`` holds ``positive``. For a data set
    these two may be left out.

    >>> load_table("hypothyroid", target="hypothyroid", positive=1)
    <Dataset hypothyroid: 3,163 rows, 25 columns, class 'hypothyroid'>
    """
    source: Any = table
    name = Path(table).name
    if table in CATALOGUE or not (Path(table).suffix or Path(table).exists()):
        data = load_dataset(str(table))
        is_usual = positive in (None, 1, *CATALOGUE[data.name].positive_labels)
        if target in (None, data.y.name) and is_usual and not options and data.y.max() == 1:
            return LessonTable(data.name, data.X, data.y, data.description)
        if target not in (None, data.y.name, *data.X.columns):
            raise ValueError(
                f"{name} has no column {target!r}. Its own target is {data.y.name!r}: "
                f"write load_table({name!r})."
            )
        source, target = data.X.join(data.y), target or str(data.y.name)
    elif target is None:
        raise ValueError(f"Name the column of {name} to predict, as in target='outcome'.")

    from teachlib.workbench.comparison.plan import plan_table  # slow, and the clinic needs none

    plan = plan_table(source, target, positive, **options)
    X = plan.X.rename(columns=str).apply(_plain)
    return LessonTable(
        name, X, plan.y, f"{name}. Positive class: {plan.y.name} is {plan.positive!r}."
    )


def _plain(column: pd.Series) -> pd.Series:
    """The column in one of the two types that the course's data sets use."""
    if column.dtype.kind == "m":
        return column.dt.total_seconds()
    if column.dtype.kind in "iuf":
        return column.astype(float)
    return column.astype("category").cat.remove_unused_categories().cat.rename_categories(str)
