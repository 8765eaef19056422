"""Twenty classes of thirty at once, with every teacher's board open.

The server runs in its own process, with its database on disk and its default limits. Each pupil
holds a socket to the class and one to the table, and pings on both as the page does. On their turn
they take `--turn` seconds, have their total marked and play; otherwise they answer a sum every
`--sum` seconds. Both are about twice the pace of `class_lesson.py`. A move is timed from sending it
until everyone at its table has it, and until the teacher's socket brings a board that shows it.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from collections import defaultdict

import msgspec
import psutil
from _pupils import choose, class_of, result_of, typed
from _server import Client, percentile, server
from websockets.asyncio.client import connect

from bakenight.server.network import allow_open_files

TARGETS_MS = {"A move reaches its table": 100, "The board shows it": 1000}
times = defaultdict(list)


class Line:
    """A socket, and the newest document from it."""

    def __init__(self):
        self.doc, self.arrived, self.ping_seconds = None, asyncio.Condition(), 1

    async def open(self, port, path, token, chores):
        socket = await connect(f"ws://127.0.0.1:{port}{path}/live", ping_interval=None, proxy=None)
        await socket.send(json.dumps({"token": token}))
        chores += [asyncio.create_task(job(socket)) for job in (self.listen, self.ping)]
        await self.until(lambda doc: True)
        return self

    async def listen(self, socket):
        async with socket:
            while True:
                sent = msgspec.json.decode(await socket.recv(decode=False))
                if "pong" in sent:
                    self.ping_seconds = sent.get("wait", 1)
                    continue
                async with self.arrived:
                    self.doc = sent
                    self.arrived.notify_all()

    async def ping(self, socket):
        while True:
            await asyncio.sleep(self.ping_seconds * random.uniform(0.5, 1.5))
            await socket.send('{"ping": 1}')

    async def until(self, wanted):
        async with self.arrived:
            await self.arrived.wait_for(lambda: self.doc and wanted(self.doc))


class Pupil:
    def __init__(self, port, path, token, board, options):
        self.port, self.path, self.token, self.board = port, path, token, board
        self.options, self.chance = options, random.Random(token)

    async def open(self, tables, chores):
        self.lesson = await Line().open(self.port, self.path, self.token, chores)
        self.code = self.lesson.doc["table"]
        self.table = await Line().open(self.port, f"/api/tables/{self.code}", self.token, chores)
        self.neighbours = tables[self.code]
        self.neighbours.append(self.table)

    async def think(self, seconds):
        await asyncio.sleep(seconds * self.chance.uniform(0.5, 1.5))

    async def post(self, timed_as, path, **body):
        # A connection of its own each time: the server closes one that is idle for five seconds.
        client, began = Client(self.port), time.perf_counter()
        answer = await client.ask("POST", path, self.token, **body)
        times[timed_as].append(time.perf_counter() - began)
        client.close()
        return answer

    async def practise(self):
        await asyncio.sleep(self.chance.random() * self.options.sum)
        while True:
            if not self.table.doc["legal"]:
                asked = self.lesson.doc["practice"]
                answer = {"id": asked["id"], "answer": typed(asked, self.chance)}
                await self.post("A sum while waiting is marked", f"{self.path}/practice", **answer)
            await self.think(self.options.sum)

    async def play(self):
        path = f"/api/tables/{self.code}"
        while True:
            await self.table.until(lambda doc: doc["legal"])
            await self.think(self.options.turn)
            option = choose(self.table.doc["options"], self.chance)
            move = {"version": self.table.doc["version"], "move": option["move"]}
            if option.get("needs_answer"):
                total = {**move, "answer": typed(option, self.chance)}
                await self.post("A total at the table is marked", f"{path}/answers", **total)
                move["answer"] = result_of(option)
            began = time.perf_counter()
            await self.seen(await self.post("A move is answered", f"{path}/moves", **move), began)

    async def seen(self, after, began):
        for line in self.neighbours:
            await line.until(lambda doc: doc["version"] >= after["version"])
        times["A move reaches its table"].append(time.perf_counter() - began)
        reached = after["round"], after["view"]["move_count"]
        await self.board.until(
            lambda doc: any(
                table["code"] == self.code
                and (table["round"], table["progress"]["move_count"]) >= reached
                for table in doc["tables"]
            )
        )
        times["The board shows it"].append(time.perf_counter() - began)


async def drive(port, process, options):
    client, pupils, chores, tables = Client(port), [], [], defaultdict(list)
    for _ in range(options.classes):
        path, key, tokens = await class_of(client, options.pupils)
        board = await Line().open(port, path, key, chores)
        await Line().open(port, f"{path}/projector", key, chores)
        joined = [Pupil(port, path, token, board, options) for token in tokens.values()]
        await asyncio.gather(*(pupil.open(tables, chores) for pupil in joined))
        pupils += joined
    chores += [asyncio.create_task(job()) for p in pupils for job in (p.play, p.practise)]
    cpu = sum(process.cpu_times()[:2])
    failed, _ = await asyncio.wait(chores, timeout=options.seconds, return_when="FIRST_EXCEPTION")
    for chore in failed:
        chore.result()
    busy = (sum(process.cpu_times()[:2]) - cpu) / options.seconds
    print(
        f"{len(pupils)} pupils at {len(tables)} tables. The server used {busy:.0%} of a core ",
        end="",
    )
    print(f"and {process.memory_info().rss / 1e6:.0f} MB.\n")
    client.close()
    for chore in chores:
        chore.cancel()
    process.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--classes", type=int, default=20)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--turn", type=float, default=7)
    parser.add_argument("--sum", type=float, default=5)
    options = parser.parse_args()
    allow_open_files(4 * options.classes * options.pupils + 100)
    # This process's own pauses would be counted against the server.
    gc.disable()
    with tempfile.TemporaryDirectory() as data, server(data) as (process, port):
        asyncio.run(drive(port, psutil.Process(process.pid), options))
    print("| | Count | Median ms | p99 ms |\n|---|--:|--:|--:|")
    for name, taken in sorted(times.items()):
        median, worst = percentile(taken, 0.5), percentile(taken, 0.99)
        print(f"| {name} | {len(taken):,} | {median:.0f} | {worst:.0f} |")
    return int(any(percentile(times[name], 0.99) >= ms for name, ms in TARGETS_MS.items()))


if __name__ == "__main__":
    sys.exit(main())
