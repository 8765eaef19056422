"""Where batches are played: in this machine's processes, or on a Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any

from bakenight.core.errors import printable, quoted
from bakenight.lab.machine import cores
from bakenight.lab.workers import AHEAD, spread

# Yields the result of a function on each job, in order.
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Generator[Any, None, None]]

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
# Starting a process costs more than this many jobs do.
FEW_JOBS = 4


def local(workers: int | None = None, ahead: int = AHEAD) -> Runner:
    def run(work: Callable[[Any], Any], jobs: Iterable[Any]) -> Generator[Any, None, None]:
        rest = iter(jobs)
        first = list(islice(rest, FEW_JOBS + 1))
        if first[FEW_JOBS:]:
            return spread(work, chain(first, rest), workers or cores(), ahead)
        return spread(work, first, max(min(workers or 1, len(first)), 1))

    return run


@contextmanager
def open_runner(
    workers: int | None = None, scheduler: str | None = None, ahead: int = AHEAD
) -> Iterator[Runner]:
    """`ahead` is how many jobs are made in advance for each worker."""
    if scheduler is None:
        yield local(workers, ahead)
        return
    if workers:
        raise ValueError("A cluster brings its own workers. Give --workers or --scheduler.")
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.ERROR)
    connect: Any = Client
    try:
        client = connect(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"No Dask scheduler answers at {quoted(scheduler)}: {printable(str(error))}"
        ) from None
    with client:
        yield partial(_on_cluster, client, ahead)


def _on_cluster(
    client: Any, each: int, work: Callable[[Any], Any], jobs: Iterable[Any]
) -> Generator[Any, None, None]:
    """The scheduler plays a lost worker's batches again, and they come out the same."""
    pending: deque[Any] = deque()
    ahead = each
    try:
        for number, job in enumerate(jobs):
            if number % ahead == 0:
                ahead = each * max(sum(client.nthreads().values()), 1)
            # Bound to the function, the job is not searched for Dask's own task tuples.
            pending.append(client.submit(partial(work, job), pure=False))
            while len(pending) >= ahead:
                yield _result(client, pending.popleft())
        while pending:
            yield _result(client, pending.popleft())
    finally:
        if pending and client.status == "running":
            client.cancel(list(pending))


def _result(client: Any, future: Any) -> Any:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        while True:
            try:
                return future.result(timeout=WORKER_SECONDS)
            except TimeoutError:
                if not client.nthreads():
                    raise ValueError("The cluster has no workers.") from None
    except (CancelledError, KilledWorker, ImportError, RuntimeError, OSError) as error:
        raise ValueError(
            "The cluster could not play a batch. Its scheduler must stay up, and it and every "
            f"worker need this version of Bake Night with the lab extra. {printable(str(error))}"
        ) from None
