"""Fine bins whose weights are tied together, and the evidence for an arc between two columns."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.linalg.lapack import dposv

from teachlib.networks.discretize import mdl_cuts

LEADING = 6
"""So many weights at each end of an arc are fitted, to bound its evidence."""


def fine_cuts(x: np.ndarray, labels: np.ndarray, n_bins: int) -> np.ndarray:
    """Cuts that give ``n_bins`` bins of about equal size, together with the MDL cuts."""
    known = np.sort(x[~np.isnan(x)])
    if len(known) == 0:
        return known
    lower = np.unique(known[(len(known) - 1) * np.arange(1, n_bins) // n_bins])
    lower = lower[lower < known[-1]]
    upper = known[np.searchsorted(known, lower, side="right")]
    return np.union1d(lower / 2 + upper / 2, mdl_cuts(x, labels))


def basis(shares: np.ndarray, n_cuts: int | None) -> np.ndarray:
    """A, such that a column's weights are A·u with the penalty on u; one row a state.

    A category has its own entry of u. A numeric column has one entry for each cut, which every
    bin above the cut receives: the penalty then falls on the *steps* between neighbouring bins.
    ``shares`` are the states' frequencies; a state beyond the last bin stands for "missing".
    """
    if n_cuts is None:
        A = np.eye(len(shares))
    else:
        # Scaled so that the whole staircase has a prior height of about 2, however many steps.
        A = np.tri(n_cuts + 1, n_cuts, k=-1) * 2 / np.sqrt(max(n_cuts, 1))
        if len(shares) > len(A):  # "missing" starts from the average bin, plus its own entry
            average = shares[:-1] @ A / (shares[:-1].sum() or 1)
            A = np.block([[A, np.zeros((len(A), 1))], [average, 1]])
    return A - shares @ A  # centred, so that an arc holds only what its two ends cannot


def log_evidence(A: np.ndarray, residual: np.ndarray, curvature: np.ndarray, l2: float) -> float:
    """The log Bayes factor for adding weights A·u to a fitted model, with u ~ N(0, I / l2).

    ``residual`` and ``curvature`` are each cell's sums of y - p and p(1 - p). Treating the
    log-likelihood as a quadratic in u, with gradient g and Hessian -H, the factor is
    ½ gᵀ(H + l2·I)⁻¹g - ½ log det(I + H / l2): what the weights can gain, less Occam's charge.
    """
    scaled = A * np.sqrt(curvature / l2)[:, None]
    return log_bayes_factor(A.T @ residual, scaled.T @ scaled, l2)


def arc_evidence(
    A: np.ndarray, B: np.ndarray, residual: np.ndarray, curvature: np.ndarray, l2: float
) -> float:
    """:func:`log_evidence` for the basis ``np.kron(A, B)``, summing over one end at a time.

    >>> A, B, r, h = np.tri(2), np.tri(3), np.arange(6.0), np.arange(6.0) + 1
    >>> bool(np.isclose(arc_evidence(A, B, r, h, 2), log_evidence(np.kron(A, B), r, h, 2)))
    True
    """
    if max(A.shape[1], B.shape[1]) > 100:  # Each row's products of pairs would be huge.
        return log_evidence(np.kron(A, B), residual, curvature, l2)
    g = A.T @ residual.reshape(len(A), len(B)) @ B
    return log_bayes_factor(g.ravel(), _arc_hessian(A, B, curvature / l2), l2)


def evidence_bound(
    A: np.ndarray, B: np.ndarray, residual: np.ndarray, curvature: np.ndarray, l2: float
) -> float:
    """At least :func:`arc_evidence`, in a sixth of the time, from fitting the leading weights.

    The others can only add to Occam's charge. And as the penalty alone has a curvature of l2,
    they gain at most |G|² / 2·l2, where G is the gradient that the leading weights leave.
    """
    a, b = A[:, :LEADING], B[:, :LEADING]
    r, h = residual.reshape(len(A), len(B)), curvature.reshape(len(A), len(B))
    g, H = a.T @ r @ b, _arc_hessian(a, b, h / l2)
    root, u, _ = dposv(H + np.eye(g.size), g.ravel() / l2)
    G = A.T @ (r - h * (a @ u.reshape(g.shape) @ b.T)) @ B
    G[:LEADING, :LEADING] = 0
    return float(g.ravel() @ u / 2 - np.log(root.diagonal()).sum() + (G**2).sum() / (2 * l2))


def steepest_first(A: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    """The basis, turned so that its first weights matter most. The prior on u stays as it is."""
    return A @ np.linalg.eigh(A.T @ (curvature[:, None] * A)).eigenvectors[:, ::-1]


def _arc_hessian(A: np.ndarray, B: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    (rows, a), (columns, b) = A.shape, B.shape
    AA, BB = ((M[:, :, None] * M[:, None, :]).reshape(len(M), -1) for M in (A, B))
    H = (AA.T @ curvature.reshape(rows, columns) @ BB).reshape(a, a, b, b)
    return H.swapaxes(1, 2).reshape(a * b, a * b)


def log_bayes_factor(g: np.ndarray, H_over_l2: np.ndarray, l2: float) -> float:
    """½ gᵀ(H + λI)⁻¹g - ½ log det(I + H/λ), from a Cholesky root of I + H/λ."""
    H_over_l2[np.diag_indices(len(g))] += 1
    # The matrix is symmetric, and LAPACK can work on its transpose in place.
    root = cholesky(H_over_l2.T, lower=True, overwrite_a=True, check_finite=False)
    gain = solve_triangular(root, g, lower=True, check_finite=False)
    return float(gain @ gain / (2 * l2) - np.log(np.diag(root)).sum())
