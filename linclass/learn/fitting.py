"""The short way to fit any model, which the command line uses too."""

from dataclasses import replace
from typing import Any

from linclass.core.settings import SPECS, Settings
from linclass.errors import LinclassError, suggest
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.exact_fitting import exact_learner
from linclass.learn.kernel_perceptron import fit_kernel_perceptron
from linclass.learn.kernels import PARAMETERS, Kernel
from linclass.learn.loading import is_source, load_data, refuse_others, with_data
from linclass.learn.multiclass import fit_multiclass
from linclass.learn.perceptron import fit_perceptron
from linclass.learn.svm import fit_svm, fit_svr

_PASSES = ("bias", "max_epochs", "shuffle")
LEARNERS: dict[str, tuple[Any, tuple[str, ...], str | None]] = {
    "perceptron": (fit_perceptron, (*_PASSES, "w0", "b0", "learning_rate"), None),
    "kernel-perceptron": (fit_kernel_perceptron, _PASSES, "rbf"),
    "svm": (fit_svm, ("C",), "linear"),
    "svr": (fit_svr, ("C", "epsilon"), "linear"),
}


def fit_data(model: str, settings: Settings, *, fractions: bool = False) -> tuple[Dataset, Any]:
    """Load the data that the settings name, and return it with the model's record."""
    learn, own, default_kernel = LEARNERS[model]
    given = settings.given("model")
    scheme = None if model == "svr" else given.pop("multiclass", None)
    if default_kernel and given.get("bias") and "bias" not in own:
        del given["bias"]  # An SVM always has one.
    refuse_others(given, (*own, "kernel", *PARAMETERS["poly"]) if default_kernel else own, model)
    if default_kernel:
        name = settings.kernel or default_kernel
        refuse_others(given, (*own, "kernel", *PARAMETERS[name]), f"--kernel {name}")
    data = load_data(settings, regression=model == "svr", many=model != "svr" and not fractions)
    if not isinstance(settings.data, Dataset):  # It was announced when it was made.
        data.left_out.announce(data.source)
    if fractions:
        learn = exact_learner(model, data)
    options = {name: given[name] for name in own if name in given}
    if default_kernel:
        options["kernel"] = Kernel.of(settings, data.X, default_kernel)
    if settings.shuffle:
        options["seed"] = settings.seed or 0
    if isinstance(data, MulticlassData):
        return data, fit_multiclass(data, scheme or "ovr", learn, **options)
    refuse_others(["multiclass"] if scheme else [], (), "two classes")
    return data, learn(data.X, data.y, **options)


def fit(
    model: str, X: Any = None, y: Any = None, *, fractions: bool = False, **settings: Any
) -> Any:
    """Fit 'perceptron', 'kernel-perceptron', 'svm' or 'svr', and return its record.

    `X` is an array or a data frame, a `Dataset`, a path or a name such as "iris". The settings are
    those of `linclass fit`, such as `C=10, kernel="rbf"`. Three or more classes give a
    `MulticlassRecord`. With `fractions`, there must be two, and the record is exact.
    """
    if model not in LEARNERS:
        raise LinclassError(f"There is no model '{model}'. {suggest(str(model), LEARNERS)}")
    if isinstance(kernel := settings.get("kernel"), Kernel):
        own = {name: getattr(kernel, name) for name in PARAMETERS[kernel.name]}
        settings = own | settings | {"kernel": kernel.name}
    chosen = Settings.of(settings)
    refuse_others(settings, (k for k in SPECS if SPECS[k].group in ("data", "model")), "fit")
    if X is not None and chosen.data is not None:
        raise LinclassError(
            "The data is given twice, as X and as data=.", "Give one of them.", "data"
        )
    if is_source(X) and y is None:
        chosen = replace(chosen, data=X)
    elif X is not None or y is not None:
        chosen = with_data(chosen, X, y, model == "svr", many=model != "svr" and not fractions)
    return fit_data(model, chosen, fractions=fractions)[1]
