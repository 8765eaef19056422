"""Playing a move the way a person does: by two taps, or by the keyboard alone."""

import json

from playwright.sync_api import expect

MOST_KEY_PRESSES = 40


def controls_for(move):
    """The control that selects a move, then the one that plays it."""
    word, *rest = move.split()
    button = f".prompt [data-move={json.dumps(move)}]"
    match word:
        case "take":
            return f'.market-card[data-card="{rest[-1]}"]', button
        case "choose":
            return (f'.cake-card[data-card="{rest[0]}"]',) * 2
        case "ask":
            return f'.need-row[data-need="{rest[-1]}"]', button
        case "give" | "no" | "bake" | "abandon":
            return button, button
        case "skip":
            return f'.hand-card[data-card="{rest[0]}"]', button
        case _:
            card = f'.hand-card[data-card="{word}"]'
            return card, button if rest else card


def tap(page, control):
    page.locator(control).first.click()


def press(page, control):
    """Walk to a control with the arrow keys and press Enter. The focus must always be in sight."""
    for _ in range(MOST_KEY_PRESSES):
        visible, arrived = page.evaluate(
            """(control) => [".board:focus-visible, .board :focus-visible", control]
              .map((selector) => document.activeElement.matches(selector))""",
            control,
        )
        assert visible, f"The focus was lost on the way to {control}"
        if arrived:
            page.keyboard.press("Enter")
            return
        page.keyboard.press("ArrowDown")
    raise AssertionError(f"The keyboard never reached {control}")


def tap_move(page, move, use=tap):
    """Wait for this page's turn, play `move`, and wait until the table has moved on."""
    before = page.locator(".board[data-my-move]").get_attribute("data-move-count")
    for control in controls_for(move):
        use(page, control)
    expect(page.locator(f'.board[data-move-count="{before}"]')).to_have_count(0)


def press_move(page, move):
    tap_move(page, move, use=press)
