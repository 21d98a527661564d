"""Tell an author what is wrong with a formula, and how Typst spells what they meant."""

import re

from linclass.core.notation import GREEK
from linclass.errors import LinclassError

_FROM_LATEX = {
    "cdot": "dot", "le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "ne": "!=", "neq": "!=",
    "frac": "a / b", "dfrac": "a / b", "tfrac": "a / b", "infty": "oo", "pm": "plus.minus",
    "to": "->", "rightarrow": "->", "leftarrow": "<-", "gets": "<-", "Rightarrow": "==>",
    "implies": "==>", "ldots": "dots", "cdots": "dots.c", "prod": "product", "int": "integral",
    "mathbf": "bold(x)", "boldsymbol": "bold(x)", "mathbb": "RR", "mathcal": "cal(L)",
    "text": '"words"', "mathrm": '"words"', "operatorname": 'op("sign")', "sign": 'op("sign")',
    "varphi": "phi", "phi": "phi.alt", "varepsilon": "epsilon", "bar": "macron(x)",
    "hat": "hat(x)", "sqrt": "sqrt(x)", "|": "norm(w)", "lVert": "norm(w)", "left": "( … )",
    "langle": "chevron.l", "begin": "mat(1, 2; 3, 4) or cases(a, b)",
}  # fmt: skip
_ALIKE = {*GREEK, "sum", "min", "max", "exp", "log", "times", "partial", "nabla", "top", "quad"}
# Python has already read the \a of \alpha, and the like, in a string without an r before it.
_CONTROLS = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
_SWALLOWED = re.compile(r"[\a\b\f\v]|\t(?=imes|ext|heta|op|au|o\b)|\r(?=ight|ho)|\n(?=abla|eq)")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_LATEX = re.compile(r"\\(?!u\{)([A-Za-z]+|\|(?=.*\\\|))|(?<!\\)\$|[_^]\{")
_NOT_LATEX = "Formulas are in Typst, not LaTeX."


def _as_written(terms: tuple[str, ...]) -> str:
    return _SWALLOWED.sub(lambda found: "\\" + _CONTROLS[found[0]], " ".join(terms))


def refuse_latex(terms: tuple[str, ...]) -> None:
    """Raise an error for LaTeX. Typst would set some of it, such as x^{2}, as something else."""
    written, hints = _as_written(terms), []
    for found in _LATEX.finditer(_STRING.sub("", written)):
        if found[0] == "$":
            hints.append("Leave out the $.")
        elif found[0].endswith("{"):
            hints.append(f"Write {found[0][0]}(…) for {found[0]}…}}.")
        elif spelled := _FROM_LATEX.get(found[1], found[1] if found[1] in _ALIKE else ""):
            hints.append(f"Write {spelled} for {found[0]}.")
        else:
            hints.append(f"Find a name for {found[0]} at typst.app/docs/reference/math.")
    if hints:
        remedy = " ".join([_NOT_LATEX, *list(dict.fromkeys(hints))[:4]])
        raise LinclassError(f"Cannot set the formula '{written}'.", remedy)


def explained(terms: tuple[str, ...], message: str) -> LinclassError:
    """Return the error for a formula that Typst refused with this message."""
    written = _as_written(terms)
    cause = f"Cannot set the formula '{written}'"
    kind, _, name = message.partition(": ")
    if kind != "unknown variable":
        remedy = "Check its quotes and brackets, and that each _, ^ and / has something after it."
        return LinclassError(f"{cause}: {message}.", remedy)
    if name in _FROM_LATEX:
        remedy = f"Write {_FROM_LATEX[name]}."
    else:
        remedy = f'Write "{name}", with the quotes, for a word, or {" ".join(name)} for a product.'
    return LinclassError(f"{cause}: '{name}' is no symbol.", remedy)
