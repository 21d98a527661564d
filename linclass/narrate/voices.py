"""Find a Piper voice: a file of the user's, or a name that the Hugging Face hub keeps for us."""

import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from linclass.core.digest import digest
from linclass.errors import LinclassError, is_unwritable

REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
REMEDIES = (
    "Give --voice a Piper voice's name (such as en_US-john-medium), its .onnx file or a folder "
    "of your recordings, or use --voice none for captions alone."
)


@dataclass(frozen=True)
class VoiceFiles:
    """A voice's model and settings. `identity` changes whenever either does."""

    model: Path
    config: dict[str, Any]
    identity: str
    language: str


def locate(voice: str) -> VoiceFiles:
    """Return a voice's files, downloading them only if they are not yet on this machine."""
    path = Path(voice).expanduser()
    if path.is_file():
        model = path.with_suffix("") if path.suffix == ".json" else path
        return _open(model, Path(f"{model}.json"))
    if not (name := _NAME.fullmatch(voice)):
        raise LinclassError(f"There is no voice '{voice}'. {REMEDIES}")
    file = f"{name[2]}/{name[1]}/{name[3]}/{name[4]}/{voice}.onnx"
    config = _fetch(voice, f"{file}.json")
    return _open(_fetch(voice, file), config)


def _fetch(voice: str, file: str) -> Path:
    from huggingface_hub import constants

    folder = Path(constants.HF_HUB_CACHE, "models--" + REPOSITORY.replace("/", "--"), "snapshots")
    # Any revision will do: fetching a second voice moves the hub's idea of the newest one.
    held = [path for path in folder.glob(f"*/{file}") if path.is_file()]
    return max(held, key=lambda path: path.stat().st_mtime) if held else _download(voice, file)


def _download(voice: str, file: str) -> Path:
    from huggingface_hub import errors, hf_hub_download

    level = logging.root.manager.disable
    logging.disable(max(level, logging.INFO))  # Manim would print each request on standard output
    try:
        _reach(file)
        return Path(hf_hub_download(REPOSITORY, file))
    except Exception as error:  # The hub passes on the errors of whichever HTTP client it uses.
        offline = isinstance(error, errors.LocalEntryNotFoundError | ConnectionError)
        if is_unwritable(error) or isinstance(error, PermissionError):
            cause = f"{error}. Make room, or set HF_HOME to another folder"
        elif isinstance(error, errors.EntryNotFoundError) and not offline:
            cause = f"{REPOSITORY} has no such voice. Check its name"
        else:
            reason = "no connection" if offline else str(error).strip().partition("\n")[0][:120]
            cause = f"{reason}. It is fetched once from {REPOSITORY}, so try again when online"
        raise LinclassError(f"Cannot download the voice '{voice}': {cause}. {REMEDIES}") from None
    finally:
        logging.disable(level)


def _reach(file: str) -> None:
    """Fail at once if the hub does not answer at all. A download would retry for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        get_hf_file_metadata(hf_hub_url(REPOSITORY, file))
    except Exception as error:
        if getattr(error, "response", None) is None:
            raise ConnectionError from error


def _open(model: Path, settings: Path) -> VoiceFiles:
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
            f"{settings.name} beside it. {REMEDIES}"
        ) from None
    identity = digest(str(model.resolve()), stat.st_size, stat.st_mtime_ns, config)
    return VoiceFiles(model, config, identity, language.replace("_", "-"))
