"""Whether thinking bots hold up a person.

A table of four people plays a move every 20 ms or so, first on an idle server and then beside
tables of nothing but `hard` bots at the `instant` pace, which never stop thinking. The time runs
from sending a move to its answer. Bot tables that finish are dealt again.
"""

import argparse
import asyncio
import random
import tempfile
import time

from _server import Client, percentile, server

GAMES = ("pie-splat", "frenemy")


async def person_plays(port, seconds):
    client, chance, times = Client(port), random.Random(1), []
    path, tokens = await client.table_of_people("frenemy")
    now, until = await client.ask("GET", path), time.perf_counter() + seconds
    while time.perf_counter() < until:
        if now["status"] == "over":
            now = await client.ask("POST", f"{path}/rematch", tokens[0])
        token = tokens[now["to_move"]]
        now = await client.ask("GET", path, token)
        await asyncio.sleep(0.02)
        move = {"version": now["version"], "move": chance.choice(now["legal"])}
        began = time.perf_counter()
        now = await client.ask("POST", f"{path}/moves", token, **move)
        times.append(time.perf_counter() - began)
    client.close()
    return times


async def bots_play(port, game, seconds):
    """How many moves a table of bots made."""
    client, moves = Client(port), 0
    settings = {"game": game, "bots": "hard", "pace": "instant", "watch": True, "start": True}
    made = await client.ask("POST", "/api/tables", **settings)
    path, until = f"/api/tables/{made['code']}", time.perf_counter() + seconds
    while True:
        await asyncio.sleep(0.5)
        now = await client.ask("GET", path)
        if any(player["level"] != "hard" for player in now["players"]):
            raise RuntimeError("A hard bot failed and was replaced.")
        if time.perf_counter() > until:
            client.close()
            return moves + now["view"]["move_count"]
        if now["status"] == "over":
            moves += now["view"]["move_count"]
            await client.ask("POST", f"{path}/rematch", made["token"])


async def run(port, options):
    print("| Tables of `hard` | Bot moves/s | A person's moves | Median ms | p99 ms | Slowest ms |")
    print("|--:|--:|--:|--:|--:|--:|")
    for count in (0, options.tables):
        bots = (bots_play(port, GAMES[n % 2], options.seconds) for n in range(count))
        times, *made = await asyncio.gather(person_plays(port, options.seconds), *bots)
        figures = " | ".join(f"{percentile(times, share):.1f}" for share in (0.5, 0.99, 1))
        print(f"| {count} | {sum(made) / options.seconds:.1f} | {len(times)} | {figures} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=20)
    with tempfile.TemporaryDirectory() as data:
        options = parser.parse_args()
        with server(data) as (_, port):
            asyncio.run(run(port, options))


if __name__ == "__main__":
    main()
