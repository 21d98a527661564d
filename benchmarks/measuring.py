"""What a command costs. It needs Linux or macOS, for the processor time and memory of a process."""

import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import av


@dataclass(frozen=True)
class Run:
    """One command's cost. `memory` is the peak of its largest process, in bytes."""

    wall: float
    cpu: float
    memory: int
    folder: Path

    @property
    def video(self) -> Path:
        (video,) = [*self.folder.glob("renders/*.mp4"), *self.folder.glob("media/videos/*/*/*.mp4")]
        return video

    @property
    def seconds(self) -> float:
        """The length of its video."""
        with av.open(str(self.video)) as container:
            return (container.duration or 0) / av.time_base


def measure(folder: Path, *arguments: object, python: str = sys.executable, **env: str) -> Run:
    """Run `python ARGUMENTS` in a folder, which also holds its cache and its output."""
    folder.mkdir(exist_ok=True)
    env = {**os.environ, "LINCLASS_CACHE": str(folder / "cache"), **env}
    command = [python, *map(str, arguments)]
    with TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, status
        if status:
            log.seek(0)
            sys.exit(f"{shlex.join(command)} failed:\n{log.read().decode(errors='replace')}")
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(wall, usage.ru_utime + usage.ru_stime, memory, folder)
