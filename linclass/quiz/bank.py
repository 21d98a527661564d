"""Which kinds of question each lecture gets, and how their variants are drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from random import Random

from linclass.core.notation import Notation
from linclass.quiz.kinds import classes, duals, kernels, margins, perceptrons, risks, tubes
from linclass.quiz.question import QuizQuestion, Unsuitable

MOST_VARIANTS = 100
Kind = Callable[[Random], QuizQuestion]
"""Its docstring is the question's name, which only the lecturer sees."""

KINDS: dict[str, tuple[Kind, ...]] = {
    "perceptron": (
        perceptrons.mistake, perceptrons.normal, perceptrons.update, perceptrons.gain,
        perceptrons.learning_rate,
    ),
    "perceptron-by-hand": (
        perceptrons.mistake, perceptrons.update, perceptrons.gain, perceptrons.epoch,
        perceptrons.learning_rate,
    ),
    "convergence": (
        perceptrons.gain, perceptrons.separator_margin, perceptrons.progress,
        perceptrons.mistake_bound, perceptrons.changed_bound,
    ),
    "bayes-risk": (
        risks.empirical_risk, risks.least_risk, risks.bayes_boundary, risks.bayes_risk,
        risks.threshold_risk,
    ),
    "experiments": (
        risks.empirical_risk, risks.generalization, risks.standard_error, risks.more_trials,
        risks.bayes_risk,
    ),
    "perceptron-3d": (
        perceptrons.mistake_in_space, perceptrons.plane, perceptrons.update_in_space,
        perceptrons.distance, perceptrons.distance_in_space,
    ),
    "max-margin": (
        perceptrons.distance, margins.rescaled, margins.support_vectors, margins.width,
        margins.removal, margins.solve_svm,
    ),
    "duality": (
        duals.weights_from_multipliers, duals.missing_multiplier, duals.bias,
        duals.complementary_slackness, duals.dual_value, duals.new_score,
    ),
    "svm-by-hand": (
        margins.support_vectors, margins.solve_svm, duals.solve_multipliers, margins.width,
        duals.new_score, kernels.gram_matrix,
    ),
    "soft-margin": (
        margins.slack, margins.hinge_loss, margins.objective, duals.kinds_of_point,
        margins.another_price,
    ),
    "kernel-trick": (
        kernels.polynomial, kernels.feature_map, kernels.gram_matrix, kernels.feature_distance,
        kernels.mercer,
    ),
    "kernel-svm": (
        kernels.rbf, kernels.another_gamma, kernels.polynomial, kernels.kernel_svm_score,
        risks.choose_setting,
    ),
    "kernel-perceptron": (
        kernels.weights_from_counts, kernels.polynomial, kernels.rbf,
        kernels.kernel_perceptron_score, kernels.kernel_epoch,
    ),
    "smo": (duals.violator, duals.partner, duals.box_limits, duals.curvature, duals.first_step),
    "svr": (
        tubes.outside_tube, tubes.tube_loss, tubes.total_tube_loss, tubes.narrowest_tube,
        tubes.tube_objective,
    ),
    "model-selection": (
        risks.scaling, risks.choose_setting, risks.cross_validation, risks.generalization,
        risks.recall, risks.baseline,
    ),
    "multiclass": (
        classes.unclaimed, classes.largest_score, classes.vote, classes.cost, classes.confusions,
    ),
    "digits": (
        classes.image_score, classes.image_update, classes.nearest_image, classes.image_distance,
        classes.digit_confusions,
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Quiz:
    """A lecture's quiz. For each question's name, `questions` has its variants."""

    lecture: str
    title: str
    notation: Notation
    seed: int
    questions: dict[str, list[QuizQuestion]]

    @property
    def sheets(self) -> list[tuple[QuizQuestion, ...]]:
        """The questions of each variant."""
        return list(zip(*self.questions.values(), strict=True))

    @property
    def code(self) -> str:
        """What tells this quiz from any other, and so pairs a sheet with its key."""
        stated = [question.stated for sheet in self.sheets for question in sheet]
        return sha256(repr((self.title, self.notation.style, stated)).encode()).hexdigest()[:8]


def variants(kind: Kind, seed: str) -> Iterator[QuizQuestion]:
    """Yield questions of one kind, no two alike. A kind must have `MOST_VARIANTS` to give."""
    random, seen = Random(f"{seed} {kind.__name__}"), set()
    while True:
        try:
            question = kind(random)
        except Unsuitable:
            continue
        if question.stated not in seen:
            seen.add(question.stated)
            options = random.sample(question.options, len(question.options))
            yield replace(question, options=tuple(sorted(options) if question.places else options))


def draw_questions(lecture: str, count: int, seed: int) -> dict[str, list[QuizQuestion]]:
    """Return so many variants of each question. The first ones do not depend on how many."""
    return {
        str(kind.__doc__): list(islice(variants(kind, f"{seed} {lecture}"), count))
        for kind in KINDS[lecture]
    }
