"""What a move costs the server in CPU, beside another checkout's server in the same run.

Both servers hold the same tables, with four WebSockets each, and carry the same load at the same
time, so that a change in the machine's speed falls on both: a random legal move at every table on
a fixed beat. The cost is the whole process's user and system time, including its disk's thread.
"""

import argparse
import asyncio
import gc
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack

import psutil
from _server import server
from server_load import Table

from bakenight.server.network import allow_open_files


class QuietTable(Table):
    async def ping(self, socket):
        """Pings are no part of a move."""


async def cost(tables, process, options):
    """Microseconds for a move."""
    times, before = [], sum(process.cpu_times()[:2])
    beat, until = len(tables) / options.rate, time.perf_counter() + options.seconds
    await asyncio.gather(*(table.keep_moving(beat, until, times) for table in tables))
    return 1e6 * (sum(process.cpu_times()[:2]) - before) / len(times)


async def compare(servers, options):
    halls = [[QuietTable(port, n) for n in range(options.tables)] for _, port in servers]
    for tables in halls:
        await asyncio.gather(*(table.open() for table in tables))
    sides = [(tables, psutil.Process(p.pid)) for tables, (p, _) in zip(halls, servers, strict=True)]
    rounds = [
        await asyncio.gather(*(cost(*side, options) for side in sides))
        for _ in range(options.rounds + 1)
    ]
    for table in (table for tables in halls for table in tables):
        table.client.close()
        for task in table.listening:
            task.cancel()
    return rounds[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--against", required=True, metavar="PYTHON", help="the other's Python")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--rate", type=float, default=300, help="moves a second")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--rounds", type=int, default=7, help="after one to warm up")
    options = parser.parse_args()
    allow_open_files(12 * options.tables + 100)
    gc.disable()
    with ExitStack() as stack:
        servers = []
        for python in (sys.executable, options.against):
            data = stack.enter_context(tempfile.TemporaryDirectory())
            limit = ("--limit", "requests_per_second=100000")
            servers.append(stack.enter_context(server(data, *limit, python=python)))
        rounds = asyncio.run(compare(servers, options))
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    ratios = sorted(this / other for this, other in rounds)
    print("| This, µs a move | The other | Ratio, median | Lowest | Highest |")
    print("|--:|--:|--:|--:|--:|")
    print(
        f"| {ours:.0f} | {theirs:.0f} | {statistics.median(ratios):.2f} | "
        f"{ratios[0]:.2f} | {ratios[-1]:.2f} |"
    )


if __name__ == "__main__":
    main()
