"""Takes a seat at a table over HTTP and plays to the end, with only the standard library.

    python examples/http_client.py http://127.0.0.1:8642 --code K7M3P     joins a table
    python examples/http_client.py http://127.0.0.1:8642 --game frenemy   hosts one, against bots

docs/http.md describes every request.
"""

import argparse
import json
import random
import sys
import time
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


class Refused(Exception):
    def __init__(self, answer):
        super().__init__(answer["error"])
        self.code = answer["code"]


def call(url, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(url, data, headers), timeout=60) as answer:
            return json.load(answer)
    except HTTPError as error:
        raise Refused(json.load(error)) from None


def choose(table):
    """Put your own idea here. `view` is what this seat knows; `options` previews each move."""
    bakes = [o["move"] for o in table["options"] if o.get("bakes") or o["action"] == "bake"]
    return random.choice([move for move in bakes if move in table["legal"]] or table["legal"])


def play(url, token):
    table = call(url, token=token)
    while table["status"] != "over":
        try:
            if table["legal"]:
                move = {"version": table["version"], "move": choose(table)}
                table = call(f"{url}/moves", move, token)
            else:
                time.sleep(0.05 if table["settings"]["pace"] == "instant" else 0.5)
                table = call(url, token=token)
        except Refused as refusal:
            if refusal.code not in ("stale_version", "too_fast"):
                raise
            time.sleep(1)
            table = call(url, token=token)
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("server", help="the address that `bakenight serve` prints")
    parser.add_argument("--code", help="the table to join; without it, a new one")
    parser.add_argument("--game", default="pie-splat", help="the game of a new table")
    parser.add_argument("--name", default="Robo Chef")
    args = parser.parse_args()

    tables = f"{args.server.rstrip('/')}/api/tables"
    if code := args.code:
        ticket = call(f"{tables}/{code}/seats", {"name": args.name})
    else:
        wish = {"game": args.game, "name": args.name, "pace": "instant", "start": True}
        ticket = call(tables, wish)
        code = ticket["code"]
    print(f"Seat {ticket['seat']} at table {code}", flush=True)

    table = play(f"{tables}/{code}", ticket["token"])
    print("Final scores:")
    for player, score in zip(table["players"], table["scores"], strict=True):
        print(f"{score:>5} {player['name']}")


if __name__ == "__main__":
    try:
        main()
    except (Refused, URLError) as error:
        sys.exit(str(error))
