"""Colours by meaning, the font and the title card: two built-in themes, and users' theme files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from linclass.core.tomlfile import read_toml
from linclass.errors import LinclassError, concerning, suggest

FORMAT = 1
FONTS = ("New Computer Modern", "New Computer Modern Math", "Libertinus Serif", "DejaVu Sans Mono")
"""The fonts inside Typst, in the order in which a missing character is sought."""
CONTRAST = 4.5

_PALETTE = {  # meaning: (dark, light)
    "background": ("#0f1218", "#fcfcf9"),
    "grid": ("#2c3444", "#d9dce2"),
    "ink": ("#f1f3f6", "#16191f"),
    "muted": ("#a6b0c0", "#565f6e"),
    "positive": ("#58b7f0", "#0a68b4"),
    "negative": ("#f7a34b", "#b25400"),
    "weight": ("#62dca4", "#08784e"),
    "bias": ("#c3dc6e", "#5a7000"),
    "mistake": ("#ff6477", "#cc1738"),
    "margin": ("#b9a5ff", "#6843cc"),
    "multiplier": ("#ffe05e", "#8a6a00"),
    "slack": ("#f58fdc", "#b0268f"),
    "parameter": ("#6fe3e6", "#00747e"),
    "bayes": ("#dccbb0", "#7a5f3c"),
    "pocket": ("#ffb8a8", "#a3452f"),
    "averaged": ("#a9c8ff", "#3d57a8"),
    "class-3": ("#e39bf7", "#9a28ad"),
    "class-4": ("#35c2b8", "#00756f"),
    "class-5": ("#ece7da", "#33302a"),
    "class-6": ("#9dba3c", "#607400"),
    "class-7": ("#bd8563", "#74421f"),
    "class-8": ("#7585ff", "#2a33b0"),
    "class-9": ("#ffc7d6", "#a84f72"),
    "class-10": ("#869ca8", "#54707e"),
}
MEANINGS = tuple(_PALETTE)
CLASS_COLORS = ("positive", "negative", *(each for each in MEANINGS if each.startswith("class-")))
"""Of three or more classes, in their order."""
_BACKDROPS = ("background", "grid")


@dataclass(frozen=True)
class Theme:
    """`colors` maps each meaning to a hex code. `course` and `byline` go on the title card."""

    colors: Mapping[str, str]
    font: str = FONTS[0]
    font_folders: tuple[str, ...] = ()
    logo: Path | None = None
    course: str = ""
    byline: str = ""
    files: tuple[Path, ...] = ()


DARK = Theme({meaning: pair[0] for meaning, pair in _PALETTE.items()})
LIGHT = Theme({meaning: pair[1] for meaning, pair in _PALETTE.items()})
BUILT_IN = {"dark": DARK, "light": LIGHT}
_KEYS = {
    "": ("base", "font", "logo", "colors", "card"),
    "colors.": MEANINGS,
    "card.": ("course", "byline"),
}


def contrast(first: str, second: str) -> float:
    """Return the WCAG contrast ratio of two hex colours."""

    def luminance(code: str) -> float:
        channels = [value / 255 for value in bytes.fromhex(code[1:])]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    dim, bright = sorted((luminance(first), luminance(second)))
    return bright / dim


@concerning("theme")
def load_theme(name: str | Path) -> Theme:
    """Return a built-in theme, or read and check a theme file."""
    if name in BUILT_IN:
        return BUILT_IN[str(name)]
    path = Path(name).expanduser()
    if not path.exists():
        raise LinclassError(f"There is no theme '{name}'.", "Give dark, light or a theme file.")
    table = read_toml(path, FORMAT)
    try:
        return _theme_from(_flattened(table), path)
    except ValueError as error:
        raise LinclassError(f"{path}: {error}") from None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    values: dict[str, str] = {}
    for key, value in table.items():
        name = prefix + key
        if key not in _KEYS[prefix]:
            raise ValueError(f"unknown key '{name}'. {suggest(key, _KEYS[prefix])}")
        if f"{name}." in _KEYS:
            if not isinstance(value, dict):
                raise ValueError(f"'{name}' must be a table, under a line that reads [{name}].")
            values |= _flattened(value, f"{name}.")
        else:
            if not isinstance(value, str):
                raise ValueError(f"'{name}' must be text in quotes.")
            values[name] = value.strip()
    return values


def _theme_from(values: dict[str, str], path: Path) -> Theme:
    if (base := values.get("base", "dark").lower()) not in BUILT_IN:
        raise ValueError(f"'base' must be dark or light, not '{base}'.")
    theme = Theme(
        _colors(values, BUILT_IN[base]),
        course=values.get("card.course", ""),
        byline=values.get("card.byline", ""),
        files=(path,),
    )
    if "font" in values:
        theme = _with_font(theme, values["font"], path.parent)
    if "logo" in values:
        logo = _checked_logo(path.parent / values["logo"])
        theme = replace(theme, logo=logo, files=(*theme.files, logo))
    return theme


def _colors(values: dict[str, str], base: Theme) -> dict[str, str]:
    colors = {}
    for meaning, default in base.colors.items():
        code = values.get(f"colors.{meaning}", default).lower()
        if not (digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", code)):
            raise ValueError(f"'colors.{meaning}' must be a colour like \"#1a7f5a\", not '{code}'.")
        colors[meaning] = "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    for meaning, code in colors.items():
        if meaning not in _BACKDROPS and (ratio := contrast(code, colors["background"])) < 3:
            if meaning in CLASS_COLORS[2:] and f"colors.{meaning}" not in values:
                colors[meaning] = colors["ink"]  # Its marker's shape still tells the class.
                continue
            raise ValueError(
                f"'colors.{meaning}' ({code}) cannot be read on the background: its contrast is "
                f"{ratio:.1f}:1, and {CONTRAST}:1 is advised. Change it, or change 'base'."
            )
    return colors


def _with_font(theme: Theme, font: str, folder: Path) -> Theme:
    import typst

    if Path(font).suffix.lower() not in (".ttf", ".otf", ".ttc"):
        families = {family.casefold(): family for family in typst.Fonts().families()}
        if font.casefold() not in families:
            raise ValueError(
                f"'font': '{font}' is not installed. {suggest(font, families.values())}"
            )
        return replace(theme, font=families[font.casefold()])
    file = (folder / font).resolve()
    beside = typst.Fonts(False, False, [str(file.parent)]).fonts() if file.is_file() else []
    family = next((each.family for each in beside if Path(each.path or "") == file), None)
    if family is None:
        raise ValueError(f"'font': {folder / font} is missing, or is not a font.")
    files = sorted({Path(each.path) for each in beside if each.family == family and each.path})
    return replace(
        theme, font=family, font_folders=(str(file.parent),), files=(*theme.files, *files)
    )


def _checked_logo(logo: Path) -> Path:
    from PIL import Image

    try:
        with Image.open(logo) as image:
            image.load()
    except (OSError, Image.DecompressionBombError):
        raise ValueError(f"'logo': {logo} is missing, or is not a PNG or JPEG image.") from None
    return logo
