"""The server's pool of workers beside Pebble and loky. Needs `pip install pebble loky`.

Each has two workers. The columns are the time for an empty job, what becomes of one worker's job
when the other worker dies, and how many workers still run 3 s after their parent is killed.
"""

import asyncio
import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil

PATIENCE = 30


def ours():
    from bakenight.server.workers.pool import Pool

    pool = Pool(2, queue=8)
    return (lambda job, *args: pool.run(job, *args, seconds=PATIENCE)), pool.close


def pebble():
    from pebble import ProcessPool

    pool = ProcessPool(2, context=multiprocessing.get_context("spawn"))
    return (
        lambda job, *args: asyncio.wrap_future(pool.schedule(job, args, {}, PATIENCE))
    ), pool.stop


def loky():
    from loky import get_reusable_executor

    def run(job, *args):
        return asyncio.wrap_future(get_reusable_executor(2).submit(job, *args))

    return run, lambda: get_reusable_executor(2).shutdown(kill_workers=True)


POOLS = {"Ours": ours, "Pebble": pebble, "loky": loky}


async def start_both(run):
    """The two workers' ids."""
    found = set()
    while len(found) < 2:
        found |= set(await asyncio.gather(run(linger, 0.2), run(linger, 0.2)))
    return found


def linger(seconds):
    time.sleep(seconds)
    return os.getpid()


async def use(name):
    run, close = POOLS[name]()
    await start_both(run)
    times = []
    for _ in range(500):
        began = time.perf_counter()
        await run(os.getpid)
        times.append(time.perf_counter() - began)
    bystander, _ = await asyncio.gather(run(linger, 1), run(os._exit, 1), return_exceptions=True)
    close()
    return statistics.median(times), "lost" if isinstance(bystander, Exception) else "finishes"


async def be_killed(name):
    run, _ = POOLS[name]()
    workers = await start_both(run)
    busy = asyncio.gather(run(linger, PATIENCE), run(linger, PATIENCE))
    await asyncio.sleep(0.5)
    print(*workers, flush=True)
    await busy


def orphans(name):
    command = [sys.executable, __file__, name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        workers = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    time.sleep(3)
    left = 0
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            left += worker.status() != psutil.STATUS_ZOMBIE
            worker.kill()
    return left


def main():
    print("| Pool | Empty job, µs | A job beside a worker that dies | Workers left, of 2 |")
    print("|---|--:|---|--:|")
    for name in POOLS:
        seconds, bystander = asyncio.run(use(name))
        print(f"| {name} | {1e6 * seconds:.0f} | {bystander} | {orphans(name)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(be_killed(sys.argv[1])) if sys.argv[1:] else main()
