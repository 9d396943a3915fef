"""The methods of the threshold study, each defined as an ordinary estimator."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from imblearn.pipeline import make_pipeline
from sklearn.base import clone

from teachlib.models.logistic import LogisticRegression
from teachlib.models.naive_bayes import NaiveBayes
from teachlib.networks.classifier import BayesNetClassifier
from teachlib.networks.log_linear import LogLinearNetwork
from teachlib.resampling.random import RandomOverSampler, RandomUnderSampler
from teachlib.resampling.smote import SMOTE
from teachlib.resampling.tomek import TomekLinks
from teachlib.study.mean_fill import MeanFilledBayesNet
from teachlib.study.yardstick import Boosting
from teachlib.thresholding.cost_sensitive import CostSensitiveClassifier
from teachlib.thresholding.held_out import PROTOCOLS
from teachlib.thresholding.optimal import OptimalThresholdClassifier

FOLDS = 5

# The paper does not give its percentages. These were fixed before any method was scored; a
# baseline takes the first, which for SMOTE is WEKA's default.
SAMPLERS: dict[str, list[Any]] = {
    "none": [None],
    "SMOTE": [SMOTE(percent) for percent in (100, 200, 400)],
    "TLINK": [TomekLinks()],
    "ROS": [RandomOverSampler(percent) for percent in (100, 200, 400)],
    "RUS": [RandomUnderSampler(percent) for percent in (25, 50, 75)],
}

# The paper's "general BN" has two readings: WEKA's default BayesNet, which is naive Bayes on
# bins (BN), and K2 from the empty graph (GBN).
NETWORKS = {"BN": "naive", "GBN": "general", "MB": "markov_blanket", "TAN": "tan", "BAN": "ban"}

# Gaps take the most common state, as in WEKA, which the paper used.
MODELS: dict[str, Any] = {
    **{name: BayesNetClassifier(structure, missing="mode") for name, structure in NETWORKS.items()},
    **{
        f"{name}-Disc": BayesNetClassifier(
            NETWORKS[name], parameters="discriminative", missing="mode"
        )
        for name in ("BN", "MB", "TAN", "BAN")
    },
    "BN-MeanFill": MeanFilledBayesNet(),
    "LogLinear": LogLinearNetwork(missing="mode"),
    "LogLinear-NoArcs": LogLinearNetwork(arcs_per_column=0, missing="mode"),
    "NaiveBayes": NaiveBayes(),
    "Logistic": LogisticRegression(solver="newton", l2=1e-4),
    "Boosting": Boosting(l2=0),
}


@dataclass(frozen=True)
class Method:
    """A model, a family of samplers, and a rule for the threshold.

    The rule is ``"fixed"`` (0.5), ``"cost"`` (Method 2), one of Method 1's protocols,
    ``"half_f1"`` (half the best F1 as the threshold), or ``"amount"``, which keeps 0.5 and
    chooses only the amount of resampling. The last two resample inside the folds.
    """

    model: str
    sampler: str = "none"
    rule: str = "honest"

    @property
    def candidates(self) -> list[Any]:
        """The samplers that the method chooses among."""
        return SAMPLERS[self.sampler][: 1 if self.rule == "fixed" else None]

    @property
    def protocol(self) -> str:
        """Method 1's ``protocol``."""
        return "paper" if self.rule == "paper" else "honest"

    @property
    def threshold_rule(self) -> str:
        """Method 1's ``rule``."""
        return {"half_f1": "half_f1", "amount": "fixed"}.get(self.rule, "sweep")

    def estimator(self) -> Any:
        """The method as an unfitted, unseeded estimator."""
        model, first = clone(MODELS[self.model]), self.candidates[0]
        if self.rule == "fixed":
            return model if first is None else make_pipeline(clone(first), model)
        if self.rule == "cost":
            return CostSensitiveClassifier(model, cv=FOLDS)
        return OptimalThresholdClassifier(
            model, self.candidates, protocol=self.protocol, cv=FOLDS, rule=self.threshold_rule
        )


RESAMPLED_ONLY = {
    **{f"SMOTE/{model}": Method(model, "SMOTE", "fixed") for model in ("MB", "TAN", "BAN")},
    **{
        f"{model}/{sampler}": Method(model, sampler, "amount")
        for sampler in SAMPLERS
        for model in NETWORKS
        if sampler != "none"
    },
}
"""Resampling at a threshold of 0.5, beyond the paper's baselines."""

METHODS: dict[str, Method] = {
    "NaiveBayes": Method("NaiveBayes", rule="fixed"),
    "BayesNet": Method("BN", rule="fixed"),
    "SMOTE": Method("BN", "SMOTE", "fixed"),
    "TLINK": Method("BN", "TLINK", "fixed"),
    "BNCost": Method("BN", rule="cost"),
    "BayesNet/mean-fill": Method("BN-MeanFill", rule="fixed"),
    "BayesNet/general": Method("GBN", rule="fixed"),
    "SMOTE/general": Method("GBN", "SMOTE", "fixed"),
    "TLINK/general": Method("GBN", "TLINK", "fixed"),
    "BNCost/general": Method("GBN", rule="cost"),
    **{model: Method(model, rule="fixed") for model in ("MB", "TAN", "BAN", "Logistic")},
    **RESAMPLED_ONLY,
    **{
        f"{model}-Opt/{sampler}/{protocol}": Method(model, sampler, protocol)
        for sampler in SAMPLERS
        for protocol in PROTOCOLS
        for model in NETWORKS
        if sampler != "none"
    },
    **{f"{model}-Opt": Method(model) for model in MODELS},
    **{f"{model}-HalfF1": Method(model, rule="half_f1") for model in ("LogLinear", "Boosting")},
}

AT_ONE_HALF = {name: name for name in NETWORKS} | {"BN": "BayesNet", "GBN": "BayesNet/general"}
"""The method that is each network with no resampling and no tuning."""

FROZEN = "LogLinear-HalfF1"
"""The log-linear network's rule, fixed on the development sets before it met any other."""


def select_methods(patterns: Iterable[str]) -> list[str]:
    """The methods that match any of the names or ``*`` patterns, in the line-up's order."""
    chosen = set()
    for pattern in patterns:
        if not (found := [n for n in METHODS if fnmatchcase(n.lower(), pattern.lower())]):
            plain = [name for name in METHODS if name.count("/") < 2]
            raise ValueError(
                f"No method matches {pattern!r}. Choose from {', '.join(plain)}, or names such "
                "as TAN-Opt/SMOTE/honest and patterns such as 'TAN-Opt/*'."
            )
        chosen.update(found)
    return [name for name in METHODS if name in chosen]
