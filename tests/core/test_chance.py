from collections import Counter

import bakenight
from bakenight.core.chance import Rng


def test_the_generator_gives_the_published_outputs_of_xoshiro128_star_star():
    rng = Rng()
    rng.set_words((1, 2, 3, 4))
    assert [rng.next_word() for _ in range(6)] == [
        11520,
        0,
        5927040,
        70819200,
        2031721883,
        1637235492,
    ]


def test_numbers_below_a_bound_are_even():
    rng = Rng(1)
    counts = Counter(rng.below(7) for _ in range(70_000))
    assert sorted(counts) == list(range(7))
    assert all(abs(count - 10_000) < 400 for count in counts.values())


def test_every_bit_of_a_long_seed_counts_and_no_seed_is_a_new_game():
    game = bakenight.load("pie-splat")
    seeds = [2**127, 2**127 + 1, 2**126, 0, None, None]
    assert len({game.new(seed).view(0).hand + game.new(seed).view(1).hand for seed in seeds}) == 6
    assert game.new(7).view(0) == game.new("7").view(0)
