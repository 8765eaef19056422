"""A Pie Splat bot. In this folder: bakenight play pie-splat --bots greedy_bot:Greedy"""


class Greedy:
    def choose(self, view):
        legal = [option for option in view.game.options(view) if not option["refusal"]]
        return max(legal, key=lambda option: worth(option, view))["move"]


def worth(option, view):
    if option.get("bakes"):
        return 200
    if option["action"] == "snatch":
        return 100 + option["pie"]
    if option["action"] == "mix":  # Stay near the pie, so as to bake it next time.
        return -abs(view.pie - option["result"])
    return -abs(view.pie - view.bowl) - 1
