"""The eight models of the paper's section 4, as scikit-learn estimators."""

from wordclass.models.base import Model
from wordclass.models.cosine import Centroid, NearestNeighbours, OffSet
from wordclass.models.gaussian import Gaussian, GaussianMixture
from wordclass.models.svm import LinearSVM, OneClassSVM, RadialSVM

MODELS: dict[str, type[Model]] = {
    "CENT": Centroid,
    "GM": Gaussian,
    "GMM": GaussianMixture,
    "kNN": NearestNeighbours,
    "1-SVM": OneClassSVM,
    "OffSet": OffSet,
    "SVM_L": LinearSVM,
    "SVM_R": RadialSVM,
}
