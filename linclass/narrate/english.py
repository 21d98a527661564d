"""How an English-speaking lecturer says symbols, numbers and names.

Respellings are chosen for the phonemes that espeak-ng, inside Piper, makes of them.
"""

import re
import unicodedata
from collections.abc import Callable

from linclass.narrate.numerals import RAISED

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

WORDS = {
    "adelie": "adaily", "adélie": "adaily", "bayesian": "bayzian", "cauchy": "co-shee",
    "chervonenkis": "chervo-nenkiss", "cortes": "cortez", "gaussian": "gowsian",
    "gaussians": "gowsians", "karush": "karoosh", "lagrange": "la-grahnj",
    "lagrangian": "lagrahnjian", "papert": "pappert", "vapnik": "vahpnick",
    "ay": "eigh", "xi": "zye", "mu": "mew", "i-th": "eyeth", "j-th": "jayth", "k-th": "kayth",
    "n-th": "enth", "t-th": "teeth", "ii": "2", "iii": "3", "iv": "4",
    "covariance": "co-variance", "covariances": "co-variances", "epochs": "epocks",
    "hyperplane": "hyper-plane", "hyperplanes": "hyper-planes", "sepal": "seepal",
    "cos": "cosine", "sin": "sine", "svms": "S-V-ems", "xor": "ex-or", "and/or": "and or",
    "hyperparameter": "hyper-parameter", "hyperparameters": "hyper-parameters", "smo": "S-M-O",
    "frobenius": "fro-beenius", "schwarz": "shvarts", "libsvm": "lib S-V-M", "tanh": "tanch",
    "cvxopt": "C-V-X opt", "ovr": "O-V-R", "ovo": "O-V-O", "rbfs": "R-B-effs",
    "e.g.": "for example", "i.e.": "that is", "vs.": "versus", "vs": "versus",
    "etc.": "et cetera", "cf.": "compare", "dr.": "doctor", "prof.": "professor",
}  # fmt: skip

SYMBOLS = {
    "≤": "is at most", "<=": "is at most", "≥": "is at least", ">=": "is at least",
    "<": "is less than", ">": "is greater than", "=": "equals", "≠": "is not",
    "≈": "is about", "+": "plus", "−": "minus", "±": "plus or minus", "×": "times",
    "÷": "over", "/": "over", "·": "dot", "⋅": "dot", "√": "root", "Σ": "the sum of",
    "∑": "the sum of", "∞": "infinity", "%": "percent", "→": "goes to", "∈": "in",
    "∂": "partial", "∇": "the gradient of", "°": "degrees", "&": "and", "*": "star",
    "′": "prime", "ᵀ": "transpose", "⊥": "is perpendicular to", "#": "number",
    "½": "one half", "⅓": "one third", "⅔": "two thirds", "¼": "one quarter",
    "¾": "three quarters", "⅛": "one eighth", "ℝ": "R", "ŷ": "y hat", "ŵ": "w hat",
    "⊤": "transpose", "ℓ": "ell", "⟨": "the inner product of", "⟩": "", "←": "becomes",
}  # fmt: skip

UNITS = {
    "mm": "millimetres", "cm": "centimetres", "km": "kilometres", "kg": "kilograms",
    "mg": "milligrams", "g": "grams", "ml": "millilitres", "lb": "pounds", "lbs": "pounds",
    "ms": "milliseconds", "hz": "hertz", "pct": "percent", "yrs": "years", "usd": "dollars",
}  # fmt: skip
_BRACKETED_UNITS = UNITS | {"m": "metres", "s": "seconds", "%": "percent", "$": "dollars"}

# What is shortened before a number, as in 'Fig. 3'.
_REFERENCES = {
    "fig": "figure", "figs": "figures", "eq": "equation", "eqn": "equation", "eqs": "equations",
    "sec": "section", "ch": "chapter", "chap": "chapter", "thm": "theorem", "def": "definition",
    "alg": "algorithm", "pp": "pages", "vol": "volume", "approx": "approximately",
}  # fmt: skip
# A currency's unit and its hundredth, each singular and plural.
_MONEY = {
    "$": ("dollar", "dollars", "cent", "cents"), "€": ("euro", "euros", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"), "₹": ("rupee", "rupees", "paisa", "paise"),
    "¥": ("yen", "yen", "sen", "sen"),
}  # fmt: skip
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_THOUSANDS = ("", "thousand", "million", "billion", "trillion")
_PARTS = {
    "2": "half", "3": "third", "4": "quarter", "5": "fifth", "6": "sixth", "7": "seventh",
    "8": "eighth", "9": "ninth", "10": "tenth", "11": "eleventh", "12": "twelfth",
}  # fmt: skip
_DECADES = (
    "hundreds", "tens", "twenties", "thirties", "forties", "fifties", "sixties", "seventies",
    "eighties", "nineties",
)  # fmt: skip
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}

_LOWERED = "₀-₉₊₋ₐₑₒₓₕ-ₜᵢᵣᵤᵥⱼ"
_RAISED = RAISED + "ⁿⁱʲᵈᵗᵖᵏᵐ"
_GREEK = "Α-ΡΣ-Ωα-ωϵϕµ"
_LETTER = rf"[^\W\d_{_LOWERED}{_RAISED}{_GREEK}ᵀ½⅓⅔¼¾⅛]"
_SIGNS = "·⋅=+−×/<>≤≥≠≈"
_SYMBOL = rf"(?:{_LETTER}|[{_GREEK}])[{_LOWERED}{_RAISED}⁽⁾′'*]*"  # such as x′ or x⁽ⁱ⁾
_AMOUNT = r"(?P<amount>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)"
_SCALE = r"(?P<scale>(?i:bn|[kmb])\b| (?:thousand|[mb]illion|trillion)\b)?"
_CURRENCY = f"(?P<sign>[{''.join(_MONEY)}])"


def _letters(text: str) -> str:
    """Spell out the letters of a subscript or an exponent."""
    parts = re.findall(r"\d+|.", unicodedata.normalize("NFKC", text))
    named = {"a": "eigh", "i": "eye", "-": "minus"} | SYMBOLS
    return " ".join(named.get(part, part) for part in parts)


def _power(exponent: str) -> str:
    said = _letters(exponent)
    return {"2": "squared", "3": "cubed"}.get(said, f"to the {said}")


def _greek(found: re.Match[str]) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKC", found[0])).split()[-1].lower()
    return WORDS.get(name, name.replace("lamda", "lambda"))


def _scientific(found: re.Match[str]) -> str:
    factor = "" if found[1] == "1" else f"{_decimal(found[1])} times "
    return f"{factor}10 {_power(str(int(found[2].replace('−', '-'))))}"


def _whole(digits: str) -> str:
    """Set the hundreds apart. espeak runs them into the digit before, and a voice slurs that."""
    bare = digits.replace(",", "")
    if bare[0] == "0" or len(bare) > 3 * len(_THOUSANDS):
        return digits
    groups = f"{int(bare):,}".split(",")
    words = []
    for group, unit in zip(groups, _THOUSANDS[len(groups) - 1 :: -1], strict=True):
        hundreds, rest = divmod(int(group), 100)
        parts = [f"{hundreds} hundred"] * bool(hundreds) + [str(rest)] * bool(rest)
        words += [" and ".join(parts), unit] if parts else []
    return " ".join(words).strip()


def _decimal(number: str) -> str:
    whole, _, fraction = number.partition(".")
    said = _whole(whole or "0")
    return f"{said} point {' '.join(fraction)}" if fraction else said


def _fraction(found: re.Match[str]) -> str:
    top, bottom = found.groups()
    if bottom not in _PARTS or len(top) > 2:
        return f"{_whole(top)} over {_whole(bottom)}"
    part = _PARTS[bottom]
    return f"one {part}" if top == "1" else f"{top} {part.replace('half', 'halve')}s"


def _year(found: re.Match[str]) -> str:
    century, year = found.groups()
    return f"{century} {'hundred' if year == '00' else re.sub('^0', 'oh ', year)}"


def _money(found: re.Match[str]) -> str:
    unit, units, cent, cents = _MONEY[found["sign"]]
    if scale := (found["scale"] or "").strip():
        return f"{_decimal(found['amount'])} {_SCALES.get(scale.lower(), scale)} {units}"
    whole, _, part = found["amount"].partition(".")
    if len(part) not in (0, 2):
        return f"{_decimal(found['amount'])} {units}"
    large = f"{_whole(whole)} {unit if whole == '1' else units}"
    if not int(part or 0):
        return large
    small = f"{int(part)} {cent if part == '01' else cents}"
    return small if whole == "0" else f"{large} and {small}"


def _word(found: re.Match[str]) -> str:
    return WORDS[found[1].lower()] + (found[2] or "")


def _comparison(found: re.Match[str]) -> str:
    """Say a sign that has no subject before it: 'at least 1'."""
    return SYMBOLS[found[0]].removeprefix("is ")


def _rule(pattern: str, said: str | Callable[[re.Match[str]], str]) -> Rule:
    return re.compile(pattern), said


def _any_of(table: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(table, key=len, reverse=True)))


_ALONE = rf"(?<!{_LETTER})"
_ARGUMENTS = rf"{_SYMBOL}(?:[,;] ?{_SYMBOL})*"
_COMPARE = "(?:<=|>=|[<>≤≥≈])"

# At each place in a line the first rule that matches is used. What none matches is left as it is.
RULES: tuple[Rule, ...] = (
    _rule(r"\betc\.(?= [A-Z]|$)", "et cetera."),
    _rule(
        rf"{_ALONE}((?ai:{_any_of(_REFERENCES)}))\.(?=\s?\(?(?:\d|[A-Z]\.?\d))",
        lambda m: _REFERENCES[m[1].lower()],
    ),
    _rule(rf"{_ALONE}((?ai:{_any_of(WORDS)}))(['’]s)?(?!{_LETTER})", _word),
    # Numbers. Whole ones below a hundred are left to the voice, which reads them well.
    _rule(r"(?<![\w.])(\d+(?:\.\d+)?)[eE]([-+−]?\d{1,4})\b", _scientific),
    _rule(_CURRENCY + _AMOUNT + _SCALE, _money),
    _rule(rf"(?<![\w.,]){_AMOUNT}{_SCALE}\s?{_CURRENCY}(?!\d)", _money),
    _rule(r"(?<![\w.,])(1[5-9])(\d)0['’]?s\b", lambda m: f"{m[1]} {_DECADES[int(m[2])]}"),
    _rule(r"(?<![\w.,/−])(1[7-9])(\d\d)\b(?![.,/]\d| (?!was|this|his|its|has)[a-z]{2,}s\b)", _year),
    _rule(r"(?<![\w./^√])(\d+)[/⁄](\d+)(?:(?:rd|th)s?\b)?(?![.,/]?\d|[/²³^])", _fraction),
    _rule(r"(?:\d{1,3}(?:,\d{3})+|\d+|(?<![\w.)]))\.\d+", lambda m: _decimal(m[0])),
    _rule(
        r"(?<![\w.])(?<!\d,)(?:\d{1,3}(?:,\d{3})+|\d{3,15})(?![^\W²³]|,\d)", lambda m: _whole(m[0])
    ),
    _rule(r"(?<=\d)[–-](?=\d)", "to"),
    # Signs whose reading depends on their neighbours.
    _rule(r"(?<![\w)‖])-(?=[\w.√∞‖])|(?<=\d )-(?= \d)|(?<=\b\w )-(?= \w\b)", "minus"),
    _rule(rf"(?<=[{_GREEK}{_LOWERED}{_RAISED}])-(?=\w\w)", ""),
    _rule(r"(?:(?<=\d)|(?<=\d ))[·⋅*]|[·⋅](?= ?\d)|(?<=\w )\*(?= \w)", "times"),
    _rule(r"(?<=[a-z]{3})/(?=[a-z]{2})", "or"),
    _rule(rf"(?:^|(?<=[\"“‘])|(?<=\bis )|(?<=\bbe )|(?<=\bare )){_COMPARE}", _comparison),
    _rule(r"(?:(?<=norm )|(?<=length ))‖", "of"),
    _rule(rf"(?:‖|\|\|)(?=[^\s‖|/·{_RAISED}][^‖|]{{0,30}}(?<!\s)(?:‖|\|\|))", "the norm of"),
    _rule(r"(?<![\w)|])\|(?=[^\s|][^|]{0,30}\|)", "the size of"),
    _rule(rf"{_ALONE}exp\(", "e to the"),
    _rule(r"(?<=\b[Kk])\((?=[Kk] ?[-−+])", "times"),
    _rule(rf"(?:(?<={_ALONE}{_LETTER})|(?<=[{_GREEK}{_LOWERED}]))\((?={_ARGUMENTS}\))", "of"),
    _rule(rf"(?:(?<={_ALONE}[fgKLP])|(?<=[Φφϕ])|(?<=sign)|(?<=max)|(?<=min))\(", "of"),
    _rule(rf"(?:(?<={_ALONE}\w)|(?<=[{_LOWERED}⁾)]))\(", "times"),
    _rule(rf"(?<=[a-z]{{2}} )\((?={_LETTER}{{2}})|(?<=[a-z]{{3}})\)(?= \w)", ","),
    # An a that is plainly a variable, not the article.
    _rule(rf"{_ALONE}[aA](?=[{_LOWERED}{_RAISED}⁽ᵀ′·⋅]| ?[{_SIGNS}] |, [bB]\b)", "eigh"),
    _rule(
        r"(?<![\w'’.-])[aA](?=[)‖⟩,;:?]|\.(?!\w)|$| (?:be|is|and|or|equals|has|was)\b(?!-))", "eigh"
    ),
    _rule(rf"(?<=[ᵀ{_GREEK}{_LOWERED}])a(?!{_LETTER})", "eigh"),
    # Letters that are multiplied, though they spell a word: 'ax + by'.
    _rule(
        rf"{_ALONE}(?:[b-df-hj-np-z]x|(?<=[+−] )by|(?<=[{_SIGNS}] )a[bxy]"
        rf"|a[bxy](?= ?[{_SIGNS}{_RAISED}{_LOWERED}]))(?!{_LETTER})",
        lambda m: _letters(m[0]),
    ),
    # Marks on a symbol.
    _rule(rf"[Σ∑]([{_LOWERED}]+)", lambda m: f"the sum over {_letters(m[1])} of"),
    _rule(rf"⁽([{_RAISED}]+)⁾", lambda m: _letters(m[1])),
    _rule(r"(?<=[ (‖][a-z])'(?=[)‖])", "prime"),
    _rule(rf"(?<={_ALONE}\w)(?:{_any_of(_ACCENTS)})(?!{_LETTER})", lambda m: _ACCENTS[m[0]]),
    _rule(rf"[{_LOWERED}]+", lambda m: _letters(m[0])),
    _rule(rf"[{_RAISED}]+", lambda m: _power(m[0])),
    _rule(r"\^([-−]?\w+)", lambda m: _power(m[1])),
    _rule(_any_of(SYMBOLS), lambda m: SYMBOLS[m[0]]),
    _rule(rf"[{_GREEK}]", _greek),
)

# These come first in a name from the data, such as that of a column or a class.
NAME_RULES: tuple[Rule, ...] = (
    _rule(
        rf"(?<=.)[(\[]((?ai:{_any_of(_BRACKETED_UNITS)}))[)\]]",
        lambda m: "in " + _BRACKETED_UNITS[m[1].lower()],
    ),
    _rule(rf"(?<=\D[_. ])((?ai:{_any_of(UNITS)}))$", lambda m: "in " + UNITS[m[1].lower()]),
    _rule(rf"{_ALONE}[aA](?=$|\d)", "eigh"),
    _rule(r"(?<=\d)-(?=\d+-)|(?<=-\d\d)-(?=\d)|(?<=[\w<])/(?=\w)", ""),
    _rule(rf"{_COMPARE}(?= ?[-−]?\d)", _comparison),
    _rule(r"[<>*]", ""),
)
