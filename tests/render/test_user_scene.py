"""A user's scene file, from its source to the decoded video."""

import textwrap
import wave

import av
import numpy as np
import pytest

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.publish.plain_scene import publish_scene
from linclass.render.session import session
from linclass.render.user_file import load_scene_class

SMALL = "config.pixel_width, config.pixel_height, config.frame_rate = 160, 90, 10"


def render(folder, body, head=SMALL, base="Scene", name="Demo"):
    body = textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
    source = f"from manim import *\n{head}\nclass Demo({base}):\n    def construct(self):\n{body}\n"
    (file := folder / "my scene.py").write_text(source, encoding="utf-8")
    with session(854, 480, 15):
        return publish_scene(load_scene_class(file, name), file, Settings(), folder / "out")[0]


def pictures(path):
    with av.open(str(path)) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
        return frames, video.duration / av.time_base


def test_its_own_configuration_camera_and_sibling_file(tmp_path):
    (tmp_path / "demo_palette.py").write_text("INK = '#20C040'")
    body = """
        self.add(Square(fill_color=INK, fill_opacity=1))
        self.play(self.camera.frame.animate.scale(0.05), subcaption="Closer")
        self.wait(2)
    """
    path = render(tmp_path, body, f"{SMALL}; from demo_palette import INK", "MovingCameraScene")
    frames, seconds = pictures(path)
    assert frames[0].shape == (90, 160, 3) and seconds == 3
    np.testing.assert_allclose(
        [frames[0][0, 0], frames[-1][0, 0]], [(0, 0, 0), (32, 192, 64)], atol=6
    )
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    assert sorted(each.name for each in path.parent.glob("[!.]*")) == ["Demo.mp4", "Demo.srt"]


def test_sound_stays_in_step_after_a_skipped_section(tmp_path):
    with wave.open(str(tmp_path / "beep.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(5000) / 5)).astype("<i2").tobytes())
    body = f"""
        self.next_section(skip_animations=True)
        self.wait(5)
        self.next_section()
        self.wait(1)
        self.add_sound({str(tmp_path / "beep.wav")!r})
        self.wait(1)
    """
    with av.open(str(render(tmp_path, body))) as video:
        assert video.duration / av.time_base == pytest.approx(2, abs=0.03)
        loud = [f.time for f in video.decode(audio=0) if np.abs(f.to_ndarray()).max() > 0.05]
    assert loud[0] == pytest.approx(1, abs=0.03)


def test_a_scene_with_no_plays_is_a_second_of_its_picture(tmp_path):
    frames, seconds = pictures(render(tmp_path, "self.add(Square(fill_opacity=1))", name=None))
    assert seconds == 1 and frames[0][45, 80].min() > 240


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("self.wait()\nself.wait()\n1 / 0", {}, r"my scene.py, line 7: ZeroDivisionError"),
        ("self.play(3)", {}, r"my scene.py, line 5: TypeError"),
        ("self.play(", {}, r"my scene.py, line 5: SyntaxError"),
        ("pass", {"head": "import no_such_thing"}, r"line 2: ModuleNotFoundError"),
        ("pass", {"name": "Dem"}, r"Did you mean 'Demo'"),
        ("pass", {"head": "config.transparent = True"}, r"cannot be transparent"),
    ],
)
def test_a_fault_is_named_and_the_last_video_is_kept(tmp_path, body, options, message):
    earlier = render(tmp_path, "pass").read_bytes()
    with pytest.raises(LinclassError, match=message):
        render(tmp_path, body, **options)
    assert [each.read_bytes() for each in (tmp_path / "out").glob("Demo*")] == [earlier]
