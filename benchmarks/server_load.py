"""How many tables one server carries.

The server runs in its own process, with its database on disk. This process holds four WebSockets
and one HTTP connection for each table, half of them Pie Splat and half Frenemy. Each table plays a
random legal move on a fixed beat, and the time runs from sending the move until the last of the
four sockets has it. The largest size is then hurried until the server falls behind the beat or its
99th percentile passes 100 ms. Sockets ping as the page does. Only the request limit is raised, as
all this comes from one address.

Afterwards the server is killed, and the moves in its database are counted against those it
acknowledged. Last, one endless game shows whether a late move costs more than an early one.
"""

import argparse
import asyncio
import gc
import json
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import msgspec
import psutil
from _server import Client, percentile, server
from websockets.asyncio.client import connect

from bakenight.server.network import allow_open_files
from bakenight.server.storage.database import FILE_NAME

GAMES = ("pie-splat", "frenemy")
BEAT = 2.0
TARGET_MS = 100


class Seen(msgspec.Struct):
    version: int = 0
    to_move: int | None = None
    legal: list[str] = []
    pong: int = 0
    wait: int = 1


class Table:
    ping_seconds = 1

    def __init__(self, port, number):
        self.client = Client(port)
        self.random = random.Random(number)
        self.game = GAMES[number % 2]
        self.seen = [Seen()] * 4
        self.arrived = asyncio.Event()
        self.acknowledged = 0

    async def open(self, **settings):
        self.path, self.tokens = await self.client.table_of_people(self.game, **settings)
        self.listening = []
        for seat, token in enumerate(self.tokens):
            url = f"ws://127.0.0.1:{self.client.port}{self.path}/live"
            socket = await connect(url, ping_interval=None, proxy=None)
            await socket.send(json.dumps({"token": token}))
            self.listening.append(asyncio.create_task(self.listen(seat, socket)))
            self.listening.append(asyncio.create_task(self.ping(socket)))
        await self.all_see(1)

    async def listen(self, seat, socket):
        async with socket:
            while True:
                seen = msgspec.json.decode(await socket.recv(decode=False), type=Seen)
                if seen.pong:
                    Table.ping_seconds = seen.wait
                else:
                    self.seen[seat] = seen
                    self.arrived.set()

    async def ping(self, socket):
        while True:
            await asyncio.sleep(Table.ping_seconds * self.random.uniform(0.5, 1.5))
            await socket.send('{"ping": 1}')

    async def all_see(self, version):
        async with asyncio.timeout(60):
            while any(seen.version < version for seen in self.seen):
                self.arrived.clear()
                await self.arrived.wait()

    async def move(self):
        """Seconds until all four have seen it, and the mover has had the answer."""
        if self.seen[0].to_move is None:
            dealt = await self.client.ask("POST", f"{self.path}/rematch", self.tokens[0])
            await self.all_see(dealt["version"])
        seat = self.seen[0].to_move
        move = {"version": self.seen[seat].version, "move": self.choose(self.seen[seat].legal)}
        began = time.perf_counter()
        after = await self.client.ask("POST", f"{self.path}/moves", self.tokens[seat], **move)
        self.acknowledged += 1
        await self.all_see(after["version"])
        return time.perf_counter() - began

    def choose(self, legal):
        return self.random.choice(legal)

    async def keep_moving(self, beat, until, times):
        due = time.perf_counter() + self.random.random() * beat
        while max(due, time.perf_counter()) < until:
            await asyncio.sleep(due - time.perf_counter())
            times.append(await self.move())
            due += beat


class EndlessTable(Table):
    def choose(self, legal):
        return self.random.choice([move for move in legal if move.startswith("skip")])


async def measure(tables, beat, seconds, process):
    """Prints a row, and says whether the server kept up."""
    times, began, cpu = [], time.perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(*(table.keep_moving(beat, began + seconds, times) for table in tables))
    busy = (sum(process.cpu_times()[:2]) - cpu) / (time.perf_counter() - began)
    asked, made, worst = len(tables) / beat, len(times) / seconds, percentile(times, 0.99)
    print(
        f"| {len(tables):,} | {asked:,.0f} | {made:,.0f} | {percentile(times, 0.5):.1f} | "
        f"{worst:.1f} | {busy:.0%} | {process.memory_info().rss / 1e6:.0f} |",
        flush=True,
    )
    return worst < TARGET_MS and made > 0.95 * asked


async def drive(port, process, options):
    endless = EndlessTable(port, 0)
    await endless.open(options={"rules.stale_after": 0})
    times = [await endless.move() for _ in range(options.long_game)]
    tenth = len(times) // 10
    early, late = percentile(times[tenth : 2 * tenth], 0.5), percentile(times[-tenth:], 0.5)

    print("| Tables | Moves/s asked | Moves/s made | Median ms | p99 ms | Server CPU | Server MB |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    tables, kept_up = [], True
    for size in options.tables:
        while len(tables) < size:
            more = [Table(port, n) for n in range(len(tables), min(len(tables) + 20, size))]
            await asyncio.gather(*(table.open() for table in more))
            tables += more
        seconds = options.seconds if size == options.tables[-1] else options.seconds / 2
        kept_up = await measure(tables, BEAT, seconds, process)
    for hurry in options.hurry:
        if kept_up:
            kept_up = await measure(tables, BEAT / hurry, options.seconds / 4, process)
    print("\nIt kept up throughout." if kept_up else "\nThe last row is past saturation.")
    print(f"Median of a {len(times):,}-move game: {early:.2f} ms early, {late:.2f} ms late.")

    for table in (endless, *tables):
        table.client.close()
        for task in table.listening:
            task.cancel()
    process.kill()
    return sum(table.acknowledged for table in (endless, *tables))


def moves_on_disk(data):
    with closing(sqlite3.connect(Path(data) / FILE_NAME)) as db:
        (current,) = db.execute("SELECT count(*) FROM moves").fetchone()
        records = db.execute("SELECT record FROM records")
        return current + sum(len(json.loads(record)["moves"]) for (record,) in records)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--hurry", type=float, nargs="*", default=[1.5, 2, 2.5, 3, 4])
    parser.add_argument("--long-game", type=int, default=1000)
    options = parser.parse_args()
    allow_open_files(6 * max(options.tables) + 100)
    # This process's own pauses would be counted against the server.
    gc.disable()
    with tempfile.TemporaryDirectory() as data:
        with server(data, "--limit", "requests_per_second=100000") as (process, port):
            acknowledged = asyncio.run(drive(port, psutil.Process(process.pid), options))
        lost = acknowledged - moves_on_disk(data)
    print(f"Moves acknowledged: {acknowledged:,}. Lost: {lost}.")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
