"""Manim's global configuration, set for one render and then put back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from manim import RendererType, config, logger, tempconfig


@contextmanager
def session(width: int, height: int, fps: float) -> Iterator[Path]:
    """Configure Manim to draw quietly at this size, and yield its private scratch folder."""
    level = logger.level
    with TemporaryDirectory(prefix="linclass-") as scratch, tempconfig({}):
        if config.renderer != RendererType.CAIRO:  # setting it rebuilds hundreds of classes
            config.renderer = RendererType.CAIRO
        config.pixel_width, config.pixel_height, config.frame_rate = width, height, fps
        config.media_dir = scratch
        config.tex_dir, config.text_dir = "{media_dir}/Tex", "{media_dir}/texts"
        config.disable_caching = True
        config.progress_bar = "none"
        config.verbosity = "ERROR"
        try:
            yield Path(scratch)
        finally:
            logger.setLevel(level)
