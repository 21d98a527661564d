"""The lectures of the course, in teaching order. Importing this module does not import Manim."""

from importlib import import_module
from typing import TYPE_CHECKING

from linclass.errors import LinclassError, suggest

if TYPE_CHECKING:
    from linclass.lecture import Lecture

LECTURES = {
    "perceptron": "Perceptron",
    "perceptron-by-hand": "PerceptronByHand",
    "convergence": "Convergence",
    "bayes-risk": "BayesRisk",
    "experiments": "Experiments",
    "perceptron-3d": "Perceptron3D",
    "max-margin": "MaxMargin",
    "duality": "Duality",
    "svm-by-hand": "SVMByHand",
    "soft-margin": "SoftMargin",
    "smo": "SequentialMinimalOptimization",
    "kernel-trick": "KernelTrick",
    "kernel-svm": "KernelSVM",
    "kernel-perceptron": "KernelPerceptron",
    "svr": "SupportVectorRegression",
    "multiclass": "Multiclass",
    "model-selection": "ModelSelection",
    "digits": "Digits",
}
PARTS = {  # by the lecture that opens each
    "perceptron": "The perceptron",
    "max-margin": "Support vector machines",
    "kernel-trick": "Kernels",
    "multiclass": "In practice",
}
ON_FIXED_DATA = ("perceptron-by-hand", "svm-by-hand", "multiclass", "model-selection", "digits")


def check_name(name: str) -> None:
    if name not in LECTURES:
        raise LinclassError(f"There is no lecture '{name}'. {suggest(name, LECTURES)}")


def find(name: str) -> "type[Lecture]":
    """Return the scene class of a lecture."""
    check_name(name)
    module = import_module(f"linclass.scenes.{name.replace('-', '_')}")
    return getattr(module, LECTURES[name])
