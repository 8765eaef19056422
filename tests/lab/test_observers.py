"""Observers read raw events. Here each figure is worked out again through the public interface."""

from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest

import bakenight
from bakenight.lab.match import Match, Referee
from bakenight.lab.statistics import estimates
from bakenight.lab.study import Table, watch

PLAYED = 60


def study(game_id, players=4, bots=("medium",), **changes):
    game = bakenight.load(game_id, players, changes=changes.get("changes"))
    match = Match.checked(game, bots, "observed")
    table = Table((match,), PLAYED, seconds_per_move=6)
    found = {e.figure.id: e.value for e in estimates([(table, watch(table, range(PLAYED)))])}
    return found, [Referee(match).play(number) for number in range(PLAYED)]


def events(state, *kinds):
    return [e for e in state.view(None).to_dict()["events"] if e["kind"] in kinds]


def positions(state):
    again = state.game.new(state.record().seed)
    for move in state.record().moves:
        yield again
        again.play(move)
    yield again


def points_without(state, *hidden):
    return [r["score"] - sum(r.get(key, 0) for key in hidden) for r in state.results()]


@pytest.mark.parametrize(
    ("game_id", "players"), [("pie-splat", 2), ("pie-splat", 5), ("frenemy", 4)]
)
def test_shared_figures_match_a_replay_move_by_move(game_id, players):
    found, states = study(game_id, players)
    counted = Counter()
    for state in states:
        path = []
        for position in positions(state):
            counted["choices"] += len(position.legal_moves())
            path.append(points_without(position, "bonus", "objective_points"))
        path.append(points_without(state, "bonus"))
        leaders = [p.index(max(p)) for p in path if p.count(max(p)) == 1]
        half_time, (*_, second, first) = path[state.move_count // 2], sorted(path[-1])
        counted["lead_changes"] += sum(a != b for a, b in pairwise(leaders))
        counted["comebacks"] += all(half_time[seat] < max(half_time) for seat in state.winners())
        counted["ties"] += first == second
        counted["margin"] += first - second
        counted["scoreless"] += path[-1].count(0) / players
        counted["moves"] += state.move_count
        counted["minutes"] += state.move_count / 10
        counted["turns"] += len(events(state, "turn"))
        for seat in state.winners():
            counted[f"seat_wins.{seat}"] += 1 / len(state.winners())
    choices = counted.pop("choices")
    assert {name: found[name] for name in counted} == pytest.approx(
        {name: total / PLAYED for name, total in counted.items()}
    )
    assert found["choices"] == pytest.approx(choices / counted["moves"])
    assert found["choices_per_turn"] == pytest.approx(choices / counted["turns"])


def test_wins_follow_a_bot_round_the_table():
    found, states = study("pie-splat", 3, ("medium", "random", "random"))
    won = mean((n % 3 in s.winners()) / len(s.winners()) for n, s in enumerate(states))
    assert found["bot_wins.0"] == pytest.approx(won)
    assert won > 0.6


def test_pie_splat_cards_are_counted_as_they_come_into_a_hand_and_leave_it():
    found, states = study("pie-splat")
    held, played, skipped = Counter(), Counter(), Counter()
    for state in states:
        for seat in range(4):
            seen = state.view(seat).to_dict()["events"]
            held.update(e["params"]["card"] for e in seen if e["kind"] == "draw")
        held.update(e["params"]["card"] for e in events(state, "rewind"))
        for move in state.record().moves:
            first, *rest = move.split()
            (skipped if first == "skip" else played)[rest[0] if first == "skip" else first] += 1
    for card, _ in states[0].game.edition.cards:
        assert found[f"card_played.{card}"] == pytest.approx(played[card] / held[card])
        assert found[f"card_skipped.{card}"] == pytest.approx(skipped[card] / held[card])
    assert (
        max((n for n in found if n.startswith("card_worth")), key=found.get) == "card_worth.snatch"
    )


def test_pie_splat_pies_are_timed_and_a_snatch_that_changes_the_winner_is_noticed():
    found, states = study("pie-splat", changes={"rules.stale_after": 12})
    turns, stale, decided = {}, Counter(), 0
    for state in states:
        baked = [0] * 4
        for event in events(state, "pie", "turn", "bake", "stale", "bake_off"):
            if event["kind"] == "bake_off":
                break
            if event["kind"] == "pie":
                (on_offer := turns.setdefault(event["params"]["pie"], [])).append(0)
            elif event["kind"] == "turn":
                on_offer[-1] += 1
            elif event["kind"] == "stale":
                stale[event["params"]["pie"]] += 1
            else:
                baked[event["params"]["seat"]] += event["params"]["pie"]
        decided += all(baked[seat] < max(baked) for seat in state.winners())
    for pie, times in turns.items():
        assert found[f"pie_turns.{pie}"] == pytest.approx(mean(times))
        assert found[f"pie_stale.{pie}"] == pytest.approx(stale[pie] / len(times))
    assert found["house_rule"] == pytest.approx(mean(bool(events(s, "stale")) for s in states))
    assert found["snatch_decides"] == pytest.approx(decided / PLAYED)
    assert min(decided, stale.total()) > 0


def test_frenemy_animals_cakes_and_points_match_the_final_reveal():
    found, states = study("frenemy", changes={"rules.help_points": 2})
    results = [
        {**result, "won": (seat in state.winners()) / len(state.winners())}
        for state in states
        for seat, result in enumerate(state.results())
    ]
    for animal in ("rabbit", "cat", "shiba", "capybara", "tanuki", "otter", "fox"):
        own = [result for result in results if result["animal"] == animal]
        assert found[f"animal_wins.{animal}"] == pytest.approx(mean(r["won"] for r in own))
        assert found[f"animal_objective.{animal}"] == pytest.approx(
            mean(r["objective_met"] for r in own)
        )
    shown = Counter(e["params"]["cake"] for state in states for e in events(state, "cake"))
    baked = Counter(cake for result in results for cake in result["cakes"])
    for cake in shown:
        assert found[f"cake_baked.{cake}"] == pytest.approx(baked[cake] / shown[cake])
    sources = {"cakes": "cake_points", "helping": "help_points", "objectives": "objective_points"}
    for measure, who in (("points", results), ("winner_points", [r for r in results if r["won"]])):
        for source, key in sources.items():
            share = sum(r[key] for r in who) / sum(r["score"] for r in who)
            assert found[f"{measure}.{source}"] == pytest.approx(share)
    moves = Counter(move.split()[0] for state in states for move in state.record().moves)
    assert found["asks_granted"] == pytest.approx(moves["give"] / moves["ask"])
    assert found["abandoned"] == pytest.approx(moves["abandon"] / moves["choose"])


def test_without_objective_points_no_objective_decides_a_game():
    assert study("frenemy", changes={"rules.objective_points": 0})[0]["objective_decides"] == 0
    assert study("frenemy")[0]["objective_decides"] > 0
