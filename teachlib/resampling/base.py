"""The interface that all samplers share with imbalanced-learn's."""

from typing import Any, Self

import numpy as np
from sklearn.base import OneToOneFeatureMixin
from sklearn.utils import Tags, get_tags

from teachlib.encoding.estimator import TableEstimator
from teachlib.encoding.frames import take_rows
from teachlib.encoding.labels import encode_labels
from teachlib.encoding.settings import check_number
from teachlib.encoding.table import Table


class Sampler(OneToOneFeatureMixin, TableEstimator):
    """A sampler that keeps or repeats rows. A subclass says which, in ``_choose``."""

    # Tells imbalanced-learn's ensembles not to set a sampling_strategy: ``percent`` rules.
    _sampling_type = "bypass"

    def fit(self, X: Any, y: Any) -> Self:
        """Resample, and keep only the record of what was done."""
        self.fit_resample(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """The resampled ``X`` and ``y``, in containers like those given, with a fresh index."""
        table = self._read_training(X)
        classes, labels = encode_labels(_from_one_hot(y), len(table))
        rows = self.source_rows_ = self._choose(table, rows_by_class(labels))
        changes = np.bincount(labels[rows], minlength=len(classes)) - np.bincount(labels)
        self.sampling_strategy_ = dict(zip(classes.tolist(), changes.tolist(), strict=True))
        return self._build(X, table, rows), take_rows(y, rows)

    def _choose(self, table: Table, groups: list[np.ndarray]) -> np.ndarray:
        """The input row behind each output row, given each class's rows, rarest class first."""
        raise NotImplementedError

    def _build(self, X: Any, table: Table, rows: np.ndarray) -> Any:
        self.sample_indices_ = rows
        return take_rows(X, rows)

    def __sklearn_tags__(self) -> Tags:
        from imblearn import FunctionSampler  # here, since it loads most of scikit-learn

        tags = get_tags(FunctionSampler())  # imbalanced-learn has no public class for its tags
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.input_tags.sparse = False
        tags.sampler_tags.sample_indices = True
        return tags


def rows_by_class(labels: np.ndarray) -> list[np.ndarray]:
    """Each class's rows, rarest class first. In a tie, the class that appears first is rarer."""
    groups = [np.flatnonzero(labels == c) for c in range(labels.max() + 1)]
    return sorted(groups, key=lambda rows: (len(rows), rows[0]))


def rows_to_change(percent: float | None, size: int, balanced_size: int) -> int:
    """How many rows a class gains or loses: ``percent`` of it, or enough to balance."""
    if percent is None:
        return abs(balanced_size - size)
    return int(check_number("percent", percent) * size / 100 + 0.5)


def _from_one_hot(y: Any) -> Any:
    """imbalanced-learn lets labels be one-hot rows; anything else passes through."""
    matrix = np.asarray(y)
    if matrix.ndim != 2 or matrix.shape[1] < 2 or not np.isin(matrix, (0, 1)).all():
        return y
    return matrix.argmax(axis=1) if (matrix.sum(axis=1) == 1).all() else y
