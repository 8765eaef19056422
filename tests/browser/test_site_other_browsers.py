"""Each game on the static site in Firefox and in WebKit, with the network gone."""

import pytest

from tests.browser import other_browsers
from tests.browser.static_site import Host

pytestmark = pytest.mark.other_browsers


@pytest.fixture(scope="module", params=other_browsers.NAMES)
def after_one_visit(request, site_files):
    """The same boards are played with their animations in test_other_browsers.py."""
    with Host(site_files) as host, other_browsers.launch(request.param, animated=False) as browser:
        browser.get(host.url)
        other_browsers.find(browser, "[data-offline=ready]")
        host.stop()
        yield browser, host.url


@pytest.mark.parametrize("game", ["pie-splat", "frenemy"])
def test_a_game_is_played_to_the_end_offline(after_one_visit, game):
    other_browsers.play_a_game(*after_one_visit, game)
