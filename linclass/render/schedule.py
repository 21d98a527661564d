"""In the parent: share a lecture's chapters among workers. Only the tasks import Manim."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from linclass.core.cache import Store, open_store
from linclass.core.digest import digest, file_digest
from linclass.core.folders import cache_error
from linclass.errors import is_unwritable, warn
from linclass.render.job import Job
from linclass.render.plan import ChapterPlan, Plan, RenderedChapter
from linclass.render.workers import Report, WorkerPool, borrow_pool

_EARLY_WORKERS = 8


@contextmanager
def working_on(job: Job) -> Iterator[tuple[Store, WorkerPool]]:
    """Open the cache, and find workers whose loaded code is still the code on disk."""
    ref = job.ref
    own_code = None if ref.ours else ref.version()
    try:
        with open_store(job.settings.cache) as store, borrow_pool((job.code, own_code)) as pool:
            if ref.ours:
                pool.loaded |= {str(path): file_digest(path) for path in ref.files}
            yield store, pool
    except OSError as error:
        if is_unwritable(error):
            raise cache_error(error) from error
        raise


def plan_task(report: Report, job: Job, store: Store) -> Plan:
    from linclass.render.prepared import prepared_lecture

    with prepared_lecture(job, store) as prepared:
        return prepared.plan()


def warm_task(report: Report, job: Job, store: Store) -> None:
    from linclass.render.prepared import prepared_lecture

    with prepared_lecture(job, store):
        pass


def chapter_task(
    report: Report, job: Job, store: Store, chapter: ChapterPlan
) -> RenderedChapter | None:
    from linclass.render.prepared import prepared_lecture
    from linclass.render.shots import render_chapter

    with prepared_lecture(job, store) as prepared:
        return render_chapter(prepared, chapter, report)


def plan_lecture(job: Job, store: Store, pool: WorkerPool, workers: int) -> Plan:
    """Run the lecture's checks in one worker, while the others load and prepare it too."""
    key = digest("plan", job.whole)
    plan = store.get(key) or _new_plan(key, job, store, pool, workers)
    warn(plan["notices"])
    return plan


def _new_plan(key: str, job: Job, store: Store, pool: WorkerPool, workers: int) -> Plan:
    pool.submit("plan", store.folder, plan_task, job, store)
    for _ in range(min(workers, _EARLY_WORKERS) - 1):
        pool.submit(None, store.folder, warm_task, job, store)
    while (event := pool.next()).tag != "plan":
        pass
    plan = event.value
    pool.loaded |= plan["depends"]
    store.put(key, plan, depends=plan["depends"])
    return plan


@dataclass
class _ChapterProgress:
    """How far one chapter has got."""

    chapter: ChapterPlan
    rendered: RenderedChapter | None
    workers: int = 0
    reached: int = 0
    joinable: bool = False

    @property
    def shots(self) -> int:
        return self.chapter["lines"] + 1

    @property
    def spare(self) -> float:
        """How many shots one more worker could expect to draw."""
        return (self.shots - self.reached) / (self.workers + 1) if self.joinable else 0


def render_chapters(
    job: Job,
    store: Store,
    pool: WorkerPool,
    workers: int,
    plan: Plan,
    progress: Callable[[str, float], None],
) -> Iterator[RenderedChapter]:
    """Yield the chapters in order, each as soon as its timing and sound are known.

    Their shots are all in the store once the iterator is exhausted.
    """
    works = [_ChapterProgress(chapter, _cached(store, chapter)) for chapter in plan["chapters"]]
    due, todo = deque(works), [work for work in works if work.rendered is None]
    waiting, left = deque(todo), set()
    while True:
        while pool.busy < workers and (work := waiting.popleft() if waiting else _longest(todo)):
            work.workers += 1
            pool.submit(work, store.folder, chapter_task, job, store, work.chapter)
        while due and (rendered := due[0].rendered):
            due.popleft()
            yield rendered
        if not pool.busy:
            return
        work, value, done = pool.next()
        if work is None:
            continue
        if done:
            left.add(work.chapter["name"])
            work.rendered, work.joinable = value or work.rendered, False
            pool.loaded |= value["depends"] if value else {}
        else:
            work.reached = max(work.reached, value[0])
            work.joinable |= value[1] and work.chapter["name"] not in left
            progress(f"Drawing: {work.chapter['title']}", _share(todo))


def _cached(store: Store, chapter: ChapterPlan) -> RenderedChapter | None:
    rendered = store.get(chapter["key"])
    return rendered if rendered and all(map(store.get, rendered["shots"])) else None


def _longest(works: list[_ChapterProgress]) -> _ChapterProgress | None:
    return max((work for work in works if work.spare >= 1), key=lambda w: w.spare, default=None)


def _share(works: list[_ChapterProgress]) -> float:
    done = sum(
        work.shots if work.rendered else min(work.reached, work.shots) - 0.5 for work in works
    )
    return max(done, 0) / sum(work.shots for work in works)
