"""The controls, which show how much of a score needs no knowledge of a class's shape.

`view` names what the protocol shows a model in place of a space's own vectors.
"""

from wordclass.arrays import Matrix, Vector
from wordclass.models.base import Model
from wordclass.models.cosine import Centroid
from wordclass.models.sample import Sample


class Frequency(Model):
    """FREQ: a word's frequency alone, whatever the class."""

    view = "rarity"

    def _fit(self, sample: Sample) -> None:
        pass

    def _score(self, queries: Matrix) -> Vector:
        return -queries[:, 0]


class CentredCentroid(Centroid):
    """CENT_C: the centroid, after subtracting the space's mean and normalising again."""

    view = "centred"
