"""What a figure and a loop share: alt text, saving, and showing in a notebook."""

import base64
import html
from pathlib import Path
from typing import ClassVar

from linclass.errors import LinclassError
from linclass.figures.request import FigureRequest
from linclass.figures.wording import one_line
from linclass.publish.outputs import check_targets, write_files


class Illustration:
    """Something that is drawn when it is first asked for, in one of its `formats`."""

    formats: ClassVar[dict[str, str]]
    """The media type of each suffix. The first is the usual one."""

    def __init__(self, request: FigureRequest, alt: str) -> None:
        self.request, self.alt = request, one_line(alt)

    def draw(self, format: str) -> bytes:
        raise NotImplementedError

    def to_bytes(self, format: str) -> bytes:
        """Return the content of a file of this format, such as "svg" or "gif"."""
        return self.draw(self._checked(format))

    def _checked(self, format: str) -> str:
        if format.lower() not in self.formats:
            choices = ", ".join(f".{each}" for each in self.formats)
            raise LinclassError(f"This cannot be saved as '.{format}'.", f"Choose from: {choices}.")
        return format.lower()

    def save(self, path: str | Path) -> Path:
        """Write a file in the format of its suffix. It replaces only what linclass made."""
        path = Path(path).expanduser()
        format = self._checked(path.suffix[1:])
        check_targets([path], self.request.inputs)
        write_files({path: self.draw(format)}, self.request.inputs)
        return path

    def _repr_html_(self) -> str:
        format, media = next(iter(self.formats.items()))
        address = f"data:{media};base64,{base64.b64encode(self.draw(format)).decode()}"
        alt = html.escape(self.alt)
        return f'<img src="{address}" alt="{alt}" style="max-width: 100%; max-height: 32em">'

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.alt}>"
