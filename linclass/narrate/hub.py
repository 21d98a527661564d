"""Fetch a voice's files from the Hugging Face hub once, and say why if that cannot be done."""

import logging
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linclass.errors import LinclassError, is_unwritable

_WITHOUT = "Or give --voice a voice's file, or use --voice none for captions alone."


@dataclass(frozen=True)
class Repository:
    """A repository of voices, at one revision."""

    name: str
    revision: str = "main"

    def fetch(self, file: str, voice: str) -> Path:
        """Return a file that `voice` needs, downloading it only if it is not on this machine."""
        from huggingface_hub import constants

        folder = Path(constants.HF_HUB_CACHE, f"models--{self.name.replace('/', '--')}/snapshots")
        if (pinned := folder / self.revision / file).is_file():
            return pinned
        # Any other will do: fetching a second voice moves the hub's idea of the newest revision.
        if held := [path for path in folder.glob(f"*/{file}") if path.is_file()]:
            return max(held, key=lambda path: (path.stat().st_mtime, path))
        level = logging.root.manager.disable
        logging.disable(max(level, logging.INFO))  # Manim would print each request
        try:
            return self._download(file)
        except Exception as error:  # The hub passes on the errors of whichever HTTP client it uses.
            cause, remedy = self._explain(error)
            raise LinclassError(
                f"Cannot download the voice '{voice}': {cause}.", f"{remedy} {_WITHOUT}", "voice"
            ) from None
        finally:
            logging.disable(level)

    def _download(self, file: str) -> Path:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        revision = self.revision
        try:  # This fails at once and with its cause, where a download would retry, and hide it.
            get_hf_file_metadata(hf_hub_url(self.name, file, revision=revision))
        except Exception as error:
            if (response := getattr(error, "response", None)) is None:
                raise
            if response.status_code in (403, 404):  # a mirror may hold only the newest revision
                revision = "main"
        return Path(hf_hub_download(self.name, file, revision=revision))

    def _explain(self, error: Exception) -> tuple[str, str]:
        """Return the cause of a failed download, and its remedy."""
        from huggingface_hub import errors

        chain = list(_chain(error))
        once = f"It is fetched once from {self.name}."
        if any(isinstance(each, errors.OfflineModeIsEnabled) for each in chain):
            return (
                "HF_HUB_OFFLINE (or TRANSFORMERS_OFFLINE) is set",
                f"{once} Unset it for one run.",
            )
        if any(isinstance(each, ssl.SSLCertVerificationError) for each in chain):
            return (
                "the server's certificate is not trusted",
                "If your network inspects traffic, set SSL_CERT_FILE and REQUESTS_CA_BUNDLE to "
                "the file of its certificate.",
            )
        if is_unwritable(error) or (isinstance(error, PermissionError) and error.filename):
            return str(error), "Make room, or set HF_HOME to another folder."
        answer = next((each for each in chain if getattr(each, "response", None) is not None), None)
        if isinstance(answer, errors.EntryNotFoundError):
            return f"{self.name} has no such voice", "Check its name."
        detail = str(answer or chain[-1]).strip().partition("\n")[0][:120].rstrip(".")
        if answer is None and any(isinstance(each, OSError) for each in chain):
            return f"no connection ({detail})", f"{once} Try again when online."
        return detail or type(error).__name__, f"{once} Try again later."


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Yield an error and those that led to it."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
