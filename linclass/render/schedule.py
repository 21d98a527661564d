"""In the parent: share a lecture's chapters among workers. Only the tasks import Manim."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from linclass.core.digest import digest
from linclass.render.cache import Store
from linclass.render.encoder import Segment
from linclass.render.job import Job
from linclass.render.plan import ChapterPlan, Film, Plan
from linclass.render.workers import Crew, Report

_EARLY_WORKERS = 8


def plan_task(report: Report, job: Job, store: Store) -> Plan:
    from linclass.render.stage import staged

    with staged(job, store) as stage:
        return stage.plan()


def warm_task(report: Report, job: Job, store: Store) -> None:
    from linclass.render.stage import staged

    with staged(job, store):
        pass


def film_task(report: Report, job: Job, store: Store, chapter: ChapterPlan) -> Film | None:
    from linclass.render.shots import film_chapter
    from linclass.render.stage import staged

    with staged(job, store) as stage:
        return film_chapter(stage, chapter, report)


def plan_lecture(job: Job, store: Store, crew: Crew, workers: int) -> Plan:
    """Run the lecture's checks in one worker, while the others load and prepare it too."""
    key = digest("plan", job.whole)
    if plan := store.get(key):
        return plan
    crew.submit("plan", store.folder, plan_task, job, store)
    for _ in range(min(workers, _EARLY_WORKERS) - 1):
        crew.submit(None, store.folder, warm_task, job, store)
    while (event := crew.next()).tag != "plan":
        pass
    plan = event.value
    crew.loaded |= plan["depends"]
    store.put(key, plan, depends=plan["depends"])
    return plan


@dataclass
class _Work:
    """How far one chapter has got."""

    chapter: ChapterPlan
    film: Film | None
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


def film_lecture(
    job: Job,
    store: Store,
    crew: Crew,
    workers: int,
    plan: Plan,
    progress: Callable[[str, float], None],
) -> Iterator[Film]:
    """Yield the chapters in order, each as soon as its timing and sound are known.

    Their shots are all in the store once the iterator is exhausted.
    """
    works = [_Work(chapter, _cached(store, chapter)) for chapter in plan["chapters"]]
    due, todo = deque(works), [work for work in works if work.film is None]
    waiting, left = deque(todo), set()
    while True:
        while crew.busy < workers and (work := waiting.popleft() if waiting else _longest(todo)):
            work.workers += 1
            crew.submit(work, store.folder, film_task, job, store, work.chapter)
        while due and (film := due[0].film):
            due.popleft()
            yield film
        if not crew.busy:
            return
        work, value, done = crew.next()
        if work is None:
            continue
        if done:
            left.add(work.chapter["name"])
            work.film, work.joinable = value or work.film, False
            crew.loaded |= value["depends"] if value else {}
        else:
            work.reached = max(work.reached, value[0])
            work.joinable |= value[1] and work.chapter["name"] not in left
            progress(f"Drawing: {work.chapter['title']}", _share(todo))


def _cached(store: Store, chapter: ChapterPlan) -> Film | None:
    film = store.get(chapter["key"])
    return film if film and all(map(store.get, film["shots"])) else None


def _longest(works: list[_Work]) -> _Work | None:
    return max((work for work in works if work.spare >= 1), key=lambda w: w.spare, default=None)


def _share(works: list[_Work]) -> float:
    done = sum(work.shots if work.film else min(work.reached, work.shots) - 0.5 for work in works)
    return max(done, 0) / sum(work.shots for work in works)


def segments_of(films: list[Film], store: Store) -> list[Segment]:
    """Return the finished shots, in order."""
    shots = [store.get(key) for film in films for key in film["shots"]]
    return [Segment(store.path(name), frames) for name, frames in shots]
