"""Data, perceptrons, SVMs and experiments, as frozen records. Nothing here imports Manim.

To see how an SVM is solved, begin with `dual.py`. Each name is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from linclass.learn.data import *  # noqa: F403
    from linclass.learn.dual import *  # noqa: F403
    from linclass.learn.experiments import *  # noqa: F403
    from linclass.learn.fitting import *  # noqa: F403
    from linclass.learn.generators import *  # noqa: F403
    from linclass.learn.kernel_perceptron import *  # noqa: F403
    from linclass.learn.kernels import *  # noqa: F403
    from linclass.learn.loading import *  # noqa: F403
    from linclass.learn.mistakes import *  # noqa: F403
    from linclass.learn.multiclass import *  # noqa: F403
    from linclass.learn.perceptron import *  # noqa: F403
    from linclass.learn.separability import *  # noqa: F403
    from linclass.learn.serial import *  # noqa: F403
    from linclass.learn.smo import *  # noqa: F403
    from linclass.learn.svm import *  # noqa: F403
    from linclass.learn.sweeps import *  # noqa: F403

_MODULES = {
    "data": ("Dataset", "MulticlassData", "Scaling", "needs_standardizing"),
    "dual": ("solve_dual",),
    "experiments": ("ExperimentRecord", "ExperimentRow", "run_experiment"),
    "fitting": ("fit",),
    "generators": (
        "Distribution",
        "Gaussian",
        "Unequal",
        "distribution",
        "generate",
        "normal_cdf",
    ),
    "kernel_perceptron": ("KernelPerceptronRecord", "KernelUpdate", "fit_kernel_perceptron"),
    "kernels": ("Kernel",),
    "loading": ("distribution_of", "load_data", "source_settings"),
    "mistakes": ("error_rate", "misclassified"),
    "multiclass": ("MulticlassRecord", "fit_multiclass"),
    "perceptron": ("Line", "PerceptronRecord", "Update", "fit_perceptron"),
    "separability": ("Novikoff", "is_separable", "novikoff"),
    "serial": ("from_json", "to_json"),
    "smo": ("Iterate", "SMORecord", "fit_smo"),
    "svm": ("NotSeparable", "SVMRecord", "SVRRecord", "fit_svm", "fit_svr"),
    "sweeps": ("Sweep", "sweep_C", "sweep_epsilon", "sweep_gamma", "sweep_point"),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
