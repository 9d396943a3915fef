"""The other reading of how Thai-Nghe et al. treat missing numbers."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from teachlib.networks.classifier import BayesNetClassifier


class MeanFilledBayesNet(ClassifierMixin, BaseEstimator):
    """Naive Bayes on bins, after filling numeric gaps with means as the paper's footnote 4 says.

    WEKA's BayesNet finds the bins first and then fills with the most common one.
    """

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        """Learn the means, then the network."""
        self.means_ = X.select_dtypes("number").mean()
        self.model_ = BayesNetClassifier("naive", missing="mode").fit(X.fillna(self.means_), y)
        self.classes_ = self.model_.classes_
        return self

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        """P(class | row), one column for each of ``classes_``."""
        return self.model_.predict_proba(X.fillna(self.means_))

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """The most probable class."""
        return self.model_.predict(X.fillna(self.means_))
