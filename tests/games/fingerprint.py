"""Prints what this build of the rules and bots does, for comparing it with another build."""

import hashlib
import sys

import bakenight
from bakenight.bots.expert import foresight
from bakenight.core.chance import Rng
from bakenight.envs import Batch
from bakenight.lab.match import Match
from bakenight.lab.simulate import run
from bakenight.parts.tactics import Tactics
from tests.games.tables import ODD_EDITIONS, positions, tables


def fingerprints(few_pies=False):
    """Uncompiled, `medium` takes most of a minute to study the largest edition's hundred pies."""
    found, games = {}, tables()
    if few_pies:
        cards = {"game": "pie-splat", **ODD_EDITIONS["pie-splat"]["largest"], "pies": [1, 99, 1000]}
        games["pie-splat-largest"] = bakenight.load("pie-splat", 6, cards)
    for name, game in games.items():
        digest = hashlib.sha256()
        hard = bakenight.bot("hard", seed=1, simulations=12)
        learnt = bakenight.bot("learnt", seed=1)
        for state in positions(game, 1):
            if state.move_count % 40 == 5 and state.move_count < 200 and not state.is_over:
                view = state.view(state.to_move)
                sample = game.sample(view, seed=1).view(0)
                digest.update(learnt.choose(view).encode())
                if state.move_count < 80:
                    seen = foresight(view, Rng(1)).trial(list(view.legal_codes[:1]))
                    digest.update(repr(seen).encode())
                digest.update(repr((view.to_dict(), sample.to_dict(), hard.choose(view))).encode())
        digest.update(repr((state.record().to_json(), state.results(), state.winners())).encode())
        styles = game.part(Tactics).styles if game.edition.name == "Standard" else ()
        for bots in ("random", "medium", *(f"medium-{style}" for style in styles)):
            tally = run(Match.checked(game, [bots], 1), games=1, workers=1)
            digest.update(repr((tally.wins, tally.points, tally.decisions)).encode())
        batch = Batch(game.id, game.players, 1, 1, game.edition, max_moves=25)
        for step in range(30):
            rows, masks, _ = batch.observe()
            legal = masks[0].nonzero()[0]
            batch.step([legal[step % len(legal)]])
            digest.update(rows.tobytes() + masks.tobytes())
        found[name] = digest.hexdigest()
    return found


if __name__ == "__main__":
    print(bakenight.COMPILED, fingerprints("--few-pies" in sys.argv))
