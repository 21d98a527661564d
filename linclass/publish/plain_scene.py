"""A plain Manim scene's files, which reach the output folder as a lecture's do."""

from pathlib import Path

from manim import Scene

from linclass.core.cache import open_store
from linclass.core.folders import cache_error
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.publish.outputs import check_targets, install
from linclass.render.user_scene import render_scene, reporting


def publish_scene(
    scene: type[Scene], file: Path, settings: Settings, out: Path, name: str | None = None
) -> list[Path]:
    """Render a scene of this file, inside a `session`. Return its video, and any subcaptions."""
    out = out.expanduser()
    check_targets([out / f"{name or scene.__name__}.mp4"], [])
    with open_store() as store:
        try:
            with reporting(file):
                video = render_scene(scene, store.scratch(), settings)
        except LinclassError as error:
            if isinstance(cause := error.__cause__, OSError) and str(store.folder) in str(error):
                raise cache_error(cause) from error
            raise
        sources = {
            out / f"{name or path.stem}{path.suffix}": path
            for path in sorted(video.parent.iterdir())
        }
        check_targets(list(sources), [])
        install(sources)
    return list(sources)
