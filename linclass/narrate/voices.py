"""Find a Piper or Kokoro voice: a file of the user's, or a name on the Hugging Face hub."""

import json
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from linclass.core.digest import bytes_digest, digest
from linclass.errors import LinclassError
from linclass.narrate.hub import Repository

PIPER = Repository("rhasspy/piper-voices")
KOKORO = Repository(
    "onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
)
KOKORO_RATE = 24_000
REMEDIES = (
    "Give --voice a name (such as en_US-john-medium or af_heart), a Piper .onnx file, a Kokoro "
    ".bin file or a folder of your recordings, or use --voice none for captions alone."
)

_PINNED = {"en_US-john-medium": "787e2bde51f316fdd6727dbe37b765f37c766413"}
_PIPER_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_KOKORO_NAME = re.compile(r"([abefhijpz])[fm]_[a-z]+")
# By the first letter of a name. Japanese and Chinese need other phonemes than espeak's.
_KOKORO_LANGUAGES = {
    "a": "en-US", "b": "en-GB", "e": "es", "f": "fr-FR", "h": "hi", "i": "it", "p": "pt-BR",
}  # fmt: skip
_STYLES, _STYLE_WIDTH = 510, 256


@dataclass(frozen=True)
class PiperFiles:
    """A voice's model and settings. `identity` changes whenever either does."""

    model: Path
    config: dict[str, Any]
    identity: str
    language: str


@dataclass(frozen=True)
class KokoroFiles:
    """The model that all Kokoro voices share, and one voice's style for each length of sentence."""

    model: Path
    tokenizer: Path
    styles: np.ndarray
    identity: str
    language: str


def locate(voice: str) -> PiperFiles | KokoroFiles:
    """Return a voice's files, downloading them only if they are not yet on this machine."""
    if _is_kokoro(voice):
        return _open_kokoro(voice)
    path = Path(voice).expanduser()
    if path.is_file():
        model = path.with_suffix("") if path.suffix == ".json" else path
        return _open_piper(model, Path(f"{model}.json"))
    if not (name := _PIPER_NAME.fullmatch(voice)):
        raise LinclassError(f"There is no voice '{voice}'.", REMEDIES, "voice")
    file = f"{name[2]}/{name[1]}/{name[3]}/{name[4]}/{voice}.onnx"
    repository = replace(PIPER, revision=_PINNED.get(voice, PIPER.revision))
    config = repository.fetch(f"{file}.json", voice)
    return _open_piper(repository.fetch(file, voice), config)


def sample_rate(voice: str) -> int:
    """Return the rate of a soundtrack that loses nothing of this voice, or of these recordings."""
    if Path(voice).expanduser().is_dir():
        return 48_000
    return KOKORO_RATE if _is_kokoro(voice) else 22_050


def _is_kokoro(voice: str) -> bool:
    path = Path(voice).expanduser()
    return path.suffix.lower() == ".bin" if path.is_file() else bool(_KOKORO_NAME.fullmatch(voice))


def _open_kokoro(voice: str) -> KokoroFiles:
    path = Path(voice).expanduser()
    name = _KOKORO_NAME.match(path.name)
    if not (language := _KOKORO_LANGUAGES.get(name[1] if name else "a")):
        raise LinclassError(
            f"linclass cannot use Kokoro's Japanese and Chinese voices, such as {path.stem}.",
            "Give --voice a Piper voice of that language.",
            "voice",
        )
    styles = _read_styles(path if path.is_file() else KOKORO.fetch(f"voices/{voice}.bin", voice))
    tokenizer, model = (KOKORO.fetch(file, voice) for file in ("tokenizer.json", "onnx/model.onnx"))
    identity = digest(str(model.resolve()), bytes_digest(styles.tobytes()), language)
    return KokoroFiles(model, tokenizer, styles, identity, language)


def _read_styles(path: Path) -> np.ndarray:
    try:
        numbers = np.fromfile(path, "<f4", 2 * _STYLES * _STYLE_WIDTH)
    except OSError as error:
        raise LinclassError(f"Cannot read {path}: {error.strerror}.", setting="voice") from None
    rows, rest = divmod(len(numbers), _STYLE_WIDTH)
    if rest or not _STYLES <= rows < 2 * _STYLES or not (np.abs(numbers) < 100).all():
        raise LinclassError(
            f"{path} is not a whole Kokoro voice: that is one of the 522 kB files in the folder "
            f"voices of {KOKORO.name}.",
            REMEDIES,
            "voice",
        )
    return numbers.reshape(rows, _STYLE_WIDTH)


def _open_piper(model: Path, settings: Path) -> PiperFiles:
    try:
        config = json.loads(settings.read_bytes())
        language = config.get("language", {}).get("code") or config["espeak"]["voice"]
        stat = model.stat()
        with model.open("rb") as file:
            if file.read(1) != b"\x08":  # every ONNX file opens with its version number
                raise ValueError
    except (OSError, ValueError, KeyError, AttributeError, TypeError):
        raise LinclassError(
            f"{model} is not a whole Piper voice: that is an .onnx file with its own "
            f"{settings.name} beside it.",
            REMEDIES,
            "voice",
        ) from None
    identity = digest(str(model.resolve()), stat.st_size, stat.st_mtime_ns, config)
    return PiperFiles(model, config, identity, language.replace("_", "-"))


def cannot_load(error: Exception) -> LinclassError:
    remedy = (
        "Install the latest Microsoft Visual C++ Redistributable"
        if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
        else "Run: pip install --force-reinstall onnxruntime onnx piper-tts"
    )
    detail = str(error).strip().partition("\n")[0].rstrip(".")
    return LinclassError(
        f"The voice's libraries cannot be loaded: {detail}.",
        f"{remedy}. Or use --voice none for captions alone.",
        "voice",
    )
