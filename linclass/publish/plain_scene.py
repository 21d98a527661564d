"""A plain Manim scene's files, which reach the output folder as a lecture's do."""

from pathlib import Path

from manim import Scene

from linclass.core.cache import open_store
from linclass.core.folders import cache_error
from linclass.core.settings import Settings
from linclass.errors import LinclassError, is_unwritable
from linclass.publish.outputs import check_targets, install
from linclass.render.user_file import reporting
from linclass.render.user_scene import render_scene


def publish_scene(
    scene: type[Scene], file: Path, settings: Settings, out: Path, name: str | None = None
) -> list[Path]:
    """Render a scene of this file, inside a `session`. Return its video, and any subcaptions."""
    out, stem = out.expanduser(), name or scene.__name__
    check_targets([out / f"{stem}.mp4"], [])
    with open_store() as store:
        try:
            with reporting(file):
                made = render_scene(scene, store.folder, settings)
        except LinclassError as error:
            if isinstance(cause := error.__cause__, OSError) and is_unwritable(cause):
                raise cache_error(cause) from error
            raise
        sources = {out / f"{stem}{path.suffix}": path for path in made}
        check_targets(list(sources), [])
        install(sources)
    return list(sources)
