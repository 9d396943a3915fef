"""Tomek links: pairs of rows of different classes that are each other's nearest neighbours."""

from collections.abc import Iterator

import numpy as np

from teachlib.encoding.table import Table
from teachlib.resampling.base import Sampler
from teachlib.resampling.distance import ROUNDING, Points, candidates, is_nearest


def find_links(points: Points, rank: np.ndarray) -> np.ndarray:
    """Each link as (rarer row, commoner row). The rarest class has ``rank`` 0.

    Only rows outside the largest class, and their nearest neighbours, need to be measured.
    A commoner row is listed once, with its earliest partner, or duplicates would make links by
    the million.
    """
    n = len(rank)
    # Outward: which commoner rows are the nearest to a rarer row?
    least, is_suspect = np.zeros(n), np.zeros(n, dtype=bool)
    rarer_rows = np.flatnonzero(rank < rank.max())
    for a, b, squared in nearest_pairs(points, rarer_rows):
        least[a] = squared
        is_suspect[b[rank[b] > rank[a]]] = True
    # And back: is a suspect's own nearest a rarer row that has nobody nearer?
    partner = np.full(n, n)
    for b, a, squared in nearest_pairs(points, np.flatnonzero(is_suspect)):
        is_link = (rank[a] < rank[b]) & (squared <= least[a] + ROUNDING)
        np.minimum.at(partner, b[is_link], a[is_link])
    linked = np.flatnonzero(partner < n)
    return np.unique(np.column_stack([partner[linked], linked]), axis=0)


def nearest_pairs(points: Points, rows: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
    """In blocks: each of ``rows``, beside each of its nearest points and their squared distance."""
    for block, others, squared in candidates(points, rows, 1):
        nearest = np.nonzero(is_nearest(squared))
        yield block[nearest[0]], others[nearest], squared[nearest]


class TomekLinks(Sampler):
    """Remove the majority end of each Tomek link.

    See the chapter on SMOTE and Tomek links.

    Two rows of different classes are linked when no row is strictly closer to either, as
    Thai-Nghe et al. define it. So tied neighbours all count, and the order of the rows does not
    matter. Distance is as in :class:`SMOTE`. With more than two classes, the end from the
    larger class goes. A class whose every row is linked, as when the columns take few values and
    rows repeat, is kept whole.

    With up to eight columns, all numeric, neighbours come from a k-d tree, and the time grows
    little faster than the rows. Otherwise, and for rows whose neighbours tie, it grows as the
    minority rows times all the rows.

    Attributes
    ----------
    links_ : array of shape (links, 2)
        The positions of each link's minority row and majority row. A majority row that has
        several links is listed with the earliest.
    sample_indices_ : array
        The rows kept, in their original order.
    sampling_strategy_ : dict
        The change in each class's number of rows.

    Examples
    --------
    >>> TomekLinks().fit_resample([[0], [1], [5], [6]], [0, 0, 0, 1])
    ([[0], [1], [6]], [0, 0, 1])
    """

    def _choose(self, table: Table, groups: list[np.ndarray]) -> np.ndarray:
        rank = np.empty(len(table), dtype=np.intp)
        for position, rows in enumerate(groups):
            rank[rows] = position
        self.links_ = find_links(Points.of(table), rank)
        kept = np.ones(len(table), dtype=bool)
        kept[self.links_[:, 1]] = False
        for rows in groups:
            if not kept[rows].any():
                kept[rows] = True
        return np.flatnonzero(kept)
