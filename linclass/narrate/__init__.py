"""Lines become spoken text, cached speech and captions. Nothing here imports Manim."""

from linclass.narrate import captions
from linclass.narrate.audio import mix
from linclass.narrate.names import Name
from linclass.narrate.narrator import Narrator
from linclass.narrate.script import Script
from linclass.narrate.speech import Caption, Speech

__all__ = ["Caption", "Name", "Narrator", "Script", "Speech", "captions", "mix"]
