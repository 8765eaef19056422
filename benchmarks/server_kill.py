"""Whether an acknowledged move survives the server being killed.

Several tables of four people play as fast as the server answers. At a random moment it is killed
outright (SIGKILL, or TerminateProcess on Windows) and started again on the same folder. Each table
must then hold every acknowledged move, and at most the one more that was in flight; its mover must
see the very hand they saw before. Every game's record is finally compared, move by move, with what
was sent. Starting the server takes most of the time, so 200 kills take a few minutes.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from contextlib import suppress

from _server import Client, server


class Table:
    def __init__(self, game, path, tokens, seed):
        self.game, self.path, self.tokens = game, path, tokens
        self.random = random.Random(seed)
        self.games = [[]]
        self.in_flight = None
        self.last_seen = None
        self.lost = self.landed_unanswered = self.redealt = 0

    async def check(self, client):
        now = await client.ask("GET", self.path)
        if now["round"] > len(self.games):
            self.games.append([])
            self.last_seen = None
        moves, stored = self.games[-1], now["view"]["move_count"]
        if self.in_flight and stored == len(moves) + 1:
            moves.append(self.in_flight)
            self.landed_unanswered += 1
        elif stored != len(moves):
            self.lost += abs(len(moves) - stored)
            del moves[stored:]
        elif self.last_seen:
            again = await client.ask("GET", self.path, self.tokens[self.last_seen["seat"]])
            self.redealt += again["view"] != self.last_seen["view"]
        self.in_flight = self.last_seen = None

    async def play_until_killed(self, client):
        try:
            now = await client.ask("GET", self.path)
            while True:
                if now["status"] == "over":
                    now = await client.ask("POST", f"{self.path}/rematch", self.tokens[0])
                    self.games.append([])
                    self.last_seen = None
                token = self.tokens[now["to_move"]]
                self.last_seen = now = await client.ask("GET", self.path, token)
                self.in_flight = move = self.random.choice(now["legal"])
                sent = {"version": now["version"], "move": move}
                self.last_seen = now = await client.ask("POST", f"{self.path}/moves", token, **sent)
                self.games[-1].append(move)
                self.in_flight = None
        except (OSError, asyncio.IncompleteReadError):
            pass
        finally:
            client.close()

    async def wrong_records(self, client):
        if (await client.ask("GET", self.path))["status"] == "playing":
            await client.ask("POST", f"{self.path}/finish", self.tokens[0])
        wrong = 0
        for number, moves in enumerate(self.games, 1):
            wrong += (await client.ask("GET", f"{self.path}/record?round={number}"))[
                "moves"
            ] != moves
        return wrong


def moves_at(tables):
    return sum(len(game) for table in tables for game in table.games)


async def run(data, kills, count):
    tables, chance = [], random.Random(1)
    for kill in range(kills + 1):
        with server(data) as (process, port):
            client = Client(port)
            for number in range(len(tables), count):
                game = ("pie-splat", "frenemy")[number % 2]
                tables.append(Table(game, *await client.table_of_people(game), number))
            for table in tables:
                await table.check(client)
            if kill == kills:
                return tables, sum([await table.wrong_records(client) for table in tables])
            before = moves_at(tables)
            playing = asyncio.gather(*(table.play_until_killed(Client(port)) for table in tables))
            # A busy machine may be slow to answer the first move.
            while moves_at(tables) == before and not playing.done():
                await asyncio.wait([playing], timeout=0.01)
            await asyncio.sleep(chance.uniform(0.05, 0.25))
            process.kill()
            # Under Wine, a client is not always told that its server has gone.
            with suppress(TimeoutError):
                await asyncio.wait_for(playing, 3)
            client.close()
        print(f"\r{kill + 1} of {kills}", end="", file=sys.stderr, flush=True)
    raise AssertionError


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        tables, wrong = asyncio.run(run(data, options.kills, options.tables))
    unanswered = sum(table.landed_unanswered for table in tables)
    moves = moves_at(tables) - unanswered
    lost, redealt = sum(table.lost for table in tables), sum(table.redealt for table in tables)
    print(file=sys.stderr)
    print("| Kills | Acknowledged | Lost | Saved but unanswered | Hands changed | Wrong records |")
    print("|--:|--:|--:|--:|--:|--:|")
    print(f"| {options.kills} | {moves:,} | {lost} | {unanswered} | {redealt} | {wrong} |")
    return 1 if lost or redealt or wrong or not moves else 0


if __name__ == "__main__":
    sys.exit(main())
