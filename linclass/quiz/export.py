"""Write a lecture's quiz to its files."""

from collections.abc import Sequence
from pathlib import Path

from linclass.core import catalog
from linclass.core.notation import load_notation
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.figures.wording import one_line
from linclass.publish.course_folder import PRIVATE
from linclass.publish.outputs import check_targets, write_files
from linclass.quiz.bank import MOST_VARIANTS, Quiz, draw_questions
from linclass.quiz.moodle import to_moodle
from linclass.quiz.printing import to_pdfs
from linclass.quiz.qti import to_qti
from linclass.quiz.seed import choose_seed


def write_quiz(
    lecture: str,
    format: str,
    targets: Sequence[Path],
    settings: Settings,
    *,
    variants: int,
    title: str | None,
    paper: str,
) -> int:
    """Write a quiz to one file or, in the format "pdf", to a sheet and its key. Return its seed."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise LinclassError(
            f"--variants must be from 1 to {MOST_VARIANTS}, not {variants}.", setting="variants"
        )
    notation = load_notation(settings.notation)
    _refuse_site(targets[0].parent)
    check_targets(targets, notation.files)
    name = one_line(title or "") or f"Quiz: {catalog.find(lecture).title}"
    seed = choose_seed(targets[-1]) if settings.seed is None else settings.seed
    quiz = Quiz(lecture, name, notation, seed, draw_questions(lecture, variants, seed))
    writers = {"qti": to_qti, "moodle": to_moodle}
    contents = to_pdfs(quiz, paper) if format == "pdf" else [writers[format](quiz)]
    write_files(dict(zip(targets, contents, strict=True)), notation.files)
    return seed


def _refuse_site(folder: Path) -> None:
    """Every format holds the answers, and all that is in a course's folder gets published."""
    for each in (folder.resolve(), *folder.resolve().parents):
        if (each / PRIVATE / "made.json").is_file():
            raise LinclassError(
                f"{each} is a built course site, where students could read the quiz's answers.",
                "Choose a folder outside it with -o.",
            )
