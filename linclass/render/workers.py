"""Worker processes that report as they go, and that never outlive their parent.

A worker is a fresh interpreter that does not import the parent's main module, so it starts the
same way from a notebook and from an unguarded script, on every platform. It lives for as long as
its standard input is open.
"""

import atexit
import gc
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, NamedTuple

from linclass.core.digest import unchanged
from linclass.errors import LinclassError, WorkerError, is_unwritable

IDLE_SECONDS = 120
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS",
               "VECLIB_MAXIMUM_THREADS")  # fmt: skip

Report = Callable[[Any], None]


class Event(NamedTuple):
    """News of the task with this tag: something it reported or, if it is `done`, its result."""

    tag: Any
    value: Any
    done: bool


def available_cores() -> int:
    """Count the cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class WorkerPool:
    """Workers, started when there is a task and nobody is free."""

    def __init__(self, conditions: Any) -> None:
        self.conditions = conditions
        self.loaded: dict[str, str] = {}  # digests of the user's files that workers have read
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: dict[subprocess.Popen[bytes], Any] = {}
        self._news: queue.SimpleQueue[tuple[Any, str, Any]] = queue.SimpleQueue()

    @property
    def busy(self) -> int:
        return len(self._busy)

    def submit(self, tag: Any, folder: Path, function: Callable[..., Any], *args: Any) -> None:
        """Run `function(report, *args)` in a worker, which removes `folder` if it is orphaned."""
        message = pickle.dumps((folder, pickle.dumps((function, args))))
        self._idle = [worker for worker in self._idle if worker.poll() is None]
        worker = self._idle.pop() if self._idle else self._start()
        self._busy[worker] = tag
        assert worker.stdin
        with suppress(OSError):  # its listener reports the death
            worker.stdin.write(message)
            worker.stdin.flush()

    def next(self) -> Event:
        """Wait for news from a task. Raise the error of one that failed."""
        while True:
            try:
                worker, kind, value = self._news.get(timeout=0.2)  # Windows hears Ctrl-C between
            except queue.Empty:
                continue
            if worker not in self._busy:
                continue
            if kind == "died":
                raise LinclassError(_exit_message(worker.wait()))
            if kind == "report":
                return Event(self._busy[worker], value, False)
            self._idle.append(worker)
            tag = self._busy.pop(worker)
            if kind == "failed":
                raise value
            return Event(tag, value, True)

    def stop(self, *, idle: bool = True) -> None:
        """End the busy workers now, and the idle ones unless told not to."""
        workers = [*self._busy, *(self._idle if idle else ())]
        self._busy, self._idle = {}, [] if idle else self._idle
        for worker in workers:
            worker.kill()
        for worker in workers:
            with suppress(OSError):
                worker.stdin.close()  # type: ignore[union-attr]
            worker.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        search = _search_path()
        worker = _early.pop(search, None) or _spawn(search)
        threading.Thread(target=self._listen, args=(worker,), daemon=True).start()
        return worker

    def _listen(self, worker: subprocess.Popen[bytes]) -> None:
        assert worker.stdout
        try:
            with worker.stdout:
                for kind, value in _messages(worker.stdout):
                    self._news.put((worker, kind, value))
        finally:
            self._news.put((worker, "died", None))


_early: dict[str, subprocess.Popen[bytes]] = {}  # by the search path that each was given


def start_early(file: Path | None) -> None:
    """Start a worker that loads Manim while this process loads the user's file, or only itself."""
    search = _search_path(str(file.resolve().parent)) if file else _search_path()
    _early[search] = _spawn(search, "manim")


def _search_path(*first: str) -> str:
    folders = (str(Path(folder).absolute()) for folder in (*first, *sys.path))
    return os.pathsep.join(dict.fromkeys(folders))


def _spawn(search: str, *modules: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as w; w.serve(*{modules!r})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **dict.fromkeys(_ONE_THREAD, "1"), "PYTHONPATH": search},
        # Ctrl-C goes to the parent alone, which then ends its workers.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _exit_message(code: int) -> str:
    cause = f"was killed ({signal.strsignal(-code)})" if code < 0 else f"ended with status {code}"
    return (
        f"A worker {cause}. If memory ran out, use fewer --jobs or a lower --quality. "
        "Run the same command again to resume."
    )


_idle_pools: list[tuple[WorkerPool, threading.Timer]] = []


@contextmanager
def borrow_pool(conditions: Any) -> Iterator[WorkerPool]:
    """Lend a pool: the last one, if it is still there and was started under equal conditions."""
    outside = {k: v for k, v in os.environ.items() if k.startswith(("LINCLASS_", "HF_", "XDG_"))}
    conditions = (conditions, outside, Path.cwd(), list(sys.path))
    pool = _take_idle_pool()
    if pool is None or pool.conditions != conditions or not unchanged(pool.loaded):
        if pool is not None:
            pool.stop()
        pool = WorkerPool(conditions)
    try:
        yield pool
    except BaseException:
        pool.stop()
        raise
    pool.stop(idle=False)
    timer = threading.Timer(IDLE_SECONDS, stop_idle_pools)
    timer.daemon = True
    _idle_pools.append((pool, timer))
    timer.start()


def _take_idle_pool() -> WorkerPool | None:
    try:
        pool, timer = _idle_pools.pop()
    except IndexError:
        return None
    timer.cancel()
    return pool


@atexit.register
def stop_idle_pools() -> None:
    """End the workers that are waiting for another render."""
    while pool := _take_idle_pool():
        pool.stop()


def serve(*modules: str) -> None:
    """Be a worker that first imports these. Whatever a scene prints goes to standard error."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_watch, args=(orders, tasks), daemon=True).start()

    def send(kind: str, value: Any) -> None:
        message = pickle.dumps((kind, value))
        with suppress(OSError):  # the parent has gone, which the watcher is dealing with
            replies.write(message)
            replies.flush()

    for module in modules:
        import_module(module)
    while True:
        try:
            function, args = pickle.loads(tasks.get())
            send("done", function(lambda value: send("report", value), *args))
        except Exception as error:
            send("failed", _portable(error))
        gc.collect()  # a finished scene holds its frames in a cycle


def _portable(error: BaseException) -> Exception:
    """Return the error in hand in a form that can be sent. A full disk is no fault of a scene."""
    if error.__cause__ and is_unwritable(error.__cause__):
        error = error.__cause__
    if isinstance(error, LinclassError):
        return LinclassError(error.cause, error.remedy, error.setting)
    if not isinstance(error, OSError):
        return WorkerError(traceback.format_exc())
    plain = OSError(error.errno, error.strerror or str(error), error.filename)
    plain.add_note(traceback.format_exc())
    return plain


def _watch(orders: IO[bytes], tasks: "queue.SimpleQueue[bytes]") -> None:
    folder = None
    for folder, task in _messages(orders):  # noqa: B007
        tasks.put(task)
    if folder is not None:
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
