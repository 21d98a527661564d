"""The numbers and claims of the lecture on handwritten digits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.core.settings import Settings
from linclass.learn import claims
from linclass.learn.data import Dataset, Floats, Ints, MulticlassData
from linclass.learn.geometry import line_of
from linclass.learn.kernels import Kernel, squared_distances
from linclass.learn.loading import load_data
from linclass.learn.multiclass import fit_multiclass, pairs_of
from linclass.learn.perceptron import Line, PerceptronRecord, fit_perceptron
from linclass.learn.projections import signed_distances
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.lessons.shared.stored import stored

TRAINING = 1200
"""The first so many digits are learned from, and the rest are the test set."""
THREE, EIGHT = 3, 8
SPECIMENS = {0: 5, 3: 90, 5: 158, 8: 233}
"""Test rows that are plainly written, to be shown large."""
OPENING = 63
"""The training row of the 3 that is unrolled."""
HOOKED = 262
"""The test row of a 1 with a long hook, which only the kernel reads correctly."""
PRICE = 10.0
"""C for all ten classes. It and γ, which suits the pixels' spread, are fixed and never tuned."""


def load_digits() -> MulticlassData:
    data = load_data(Settings(data="digits"), many=True)
    assert isinstance(data, MulticlassData)
    return data


def _kernel(train: Dataset) -> Kernel:
    return Kernel.of(Settings(), train.X, "rbf")


def _read_all(data: MulticlassData) -> dict[str, np.ndarray]:
    """Train one-versus-one, with and without a kernel, and read the test digits."""
    train, test = data.subset(slice(TRAINING)), data.X[TRAINING:]
    kernel = _kernel(train)
    flat, curved = (fit_multiclass(train, "ovo", C=PRICE, kernel=k) for k in (Kernel(), kernel))
    support = np.zeros(train.n, bool)
    for pair, record in zip(curved.pairs, curved.records, strict=True):
        assert isinstance(record, SVMRecord)
        support[np.flatnonzero(np.isin(train.y, np.array(pair)))[record.support]] = True
    return {
        "templates": np.array([getattr(record, "w", None) for record in flat.records]),
        "scores": flat.scores(test),
        "linear": flat.predict(test),
        "kernel": curved.predict(test),
        "support": support,
    }


@dataclass(frozen=True, eq=False)
class ThreesAndEights:
    """Threes (−1) against eights (+1): the perceptron's run, and the widest street."""

    data: Dataset

    @cached_property
    def run(self) -> PerceptronRecord:
        return fit_perceptron(self.data.X, self.data.y)

    @property
    def updates(self) -> int:
        return len(self.run.indices)

    def weights_at(self, time: float) -> Floats:
        """Return w after so many updates, or part of the way through the next."""
        done, weights = min(int(time), self.updates - 1), self.run.weights
        return weights[done] + (time - done) * (weights[done + 1] - weights[done])

    @cached_property
    def svm(self) -> SVMRecord:
        return fit_svm(self.data.X, self.data.y, C=np.inf)

    def hyperplane(self, share: float) -> Line:
        """Return one on the way from the perceptron's to the SVM's. Each separates the classes."""
        lines = self.run.line(), line_of(self.svm)
        ends = [np.r_[each.w, each.b] / np.linalg.norm(each.w) for each in lines]
        mixed = (1 - share) * ends[0] + share * ends[1]
        return Line(mixed[:-1], float(mixed[-1]))

    def distances(self, share: float) -> Floats:
        return signed_distances(self.hyperplane(share), self.data.X)

    def margin(self, share: float) -> float:
        return float((self.data.y * self.distances(share)).min())

    def lineup(self) -> list[Ints]:
        """Return the farthest threes, each class's support vectors, and the farthest eights."""
        order, support = np.argsort(self.distances(1), kind="stable"), self.svm.support
        return [order[:15], *(support[self.data.y[support] == y] for y in (-1, 1)), order[-15:]]


@dataclass(frozen=True, eq=False)
class Facts:
    """What is learned from the `train` digits, and how the `test` digits are then read."""

    data: MulticlassData
    reuse: bool = True

    @cached_property
    def train(self) -> MulticlassData:
        return self.data.subset(slice(TRAINING))

    @cached_property
    def test(self) -> MulticlassData:
        return self.data.subset(slice(TRAINING, None))

    @cached_property
    def pair(self) -> ThreesAndEights:
        return ThreesAndEights(self.train.binary(EIGHT, THREE))

    def specimen(self, digit: int) -> Floats:
        return self.test.X[SPECIMENS[digit]]

    def styles(self, digit: int, count: int) -> Floats:
        """Return training examples of a digit, each as unlike the earlier ones as can be."""
        X, chosen = self.train.X[self.train.y == digit], [0]
        while len(chosen) < count:
            chosen.append(int(squared_distances(X, X[chosen]).min(axis=1).argmax()))
        return X[chosen]

    @cached_property
    def _found(self) -> dict[str, np.ndarray]:
        return stored(_read_all, self.data, reuse=self.reuse)

    @property
    def duels(self) -> Ints:
        """The positive and the negative digit of each two-class SVM."""
        return np.array(pairs_of(len(self.data.classes), "ovo"))

    @property
    def templates(self) -> Floats:
        """The w of each linear one."""
        return self._found["templates"]

    def winners(self, row: int) -> Ints:
        """Return the digit for which each linear SVM votes, on a test row."""
        positive, negative = self.duels.T
        return np.where(self._found["scores"][row] > 0, positive, negative)

    def votes(self, row: int) -> Ints:
        return np.bincount(self.winners(row), minlength=len(self.data.classes))

    def read(self, model: str) -> Ints:
        """Return what the "linear" or the "kernel" SVMs take each test digit for."""
        return self._found[model]

    def misread(self, model: str) -> Ints:
        return np.flatnonzero(self.read(model) != self.test.y)

    def accuracy(self, model: str) -> float:
        return 1 - len(self.misread(model)) / self.test.n

    @property
    def hardest(self) -> tuple[int, int]:
        """The digit that the kernel misreads most often, and what it most often takes it for."""
        rows = self.misread("kernel")
        truth, read = self.test.codes[rows], self.read("kernel")[rows]
        digit = int(np.bincount(truth).argmax())
        return digit, int(np.bincount(read[truth == digit]).argmax())

    @property
    def kernel_helps(self) -> bool:
        flat, curved = (self.read(model) != self.test.y for model in ("linear", "kernel"))
        return claims.clearly_worse(flat, curved)

    @cached_property
    def support(self) -> Floats:
        """The digits that are a support vector of any of the kernel SVMs."""
        return self.train.X[self._found["support"]]

    def neighbors(self, row: int) -> tuple[Floats, Floats]:
        """Return eight support vectors, from the most like a test row to the least, with K."""
        values = _kernel(self.train)(self.test.X[[row]], self.support)[0]
        ranks = np.r_[0:3, np.geomspace(12, len(values) - 1, 5).round().astype(int)]
        chosen = np.argsort(-values, kind="stable")[ranks]
        return self.support[chosen], values[chosen]
