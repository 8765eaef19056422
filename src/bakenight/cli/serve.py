"""`bakenight serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def serve(
    port: Annotated[
        int | None,
        Option(min=0, max=65_535, help="The port. By default 8642, or the next one that is free."),
    ] = None,
    data: Annotated[
        Path | None, Option(help="Where tables are kept. By default, your own data folder.")
    ] = None,
    lan: Annotated[
        bool, Option("--lan", help="Let phones on this network join, and show a QR code.")
    ] = False,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    public_url: Annotated[
        str | None,
        Option(metavar="URL", help="The address that players type, if a proxy stands in front."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(metavar="NAME=MODULE:CLASS", help="Offer your own bot at tables. Can be repeated."),
    ] = None,
    lab: Annotated[
        str, Option(metavar="WHO", help="Who may use the Lab page: here, everyone or off.")
    ] = "here",
    limit: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=NUMBER", help="Change a limit, such as keep_days=90. Can be repeated."
        ),
    ] = None,
) -> None:
    """Open the table in a browser.

    Example: bakenight serve --lan
    """
    import logging
    import threading
    import webbrowser
    from contextlib import closing

    from platformdirs import user_data_path

    from bakenight.server import network, run, welcome
    from bakenight.server.config import (
        Config,
        read_guest_bots,
        read_lab_users,
        read_limits,
        read_public_url,
    )
    from bakenight.server.storage.database import Database

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    folder = (data or user_data_path("bakenight", appauthor=False)).expanduser()
    limits, guests = read_limits(limit or ()), read_guest_bots(bot or ())
    public_url, lab = read_public_url(public_url), read_lab_users(lab)

    with closing(Database(folder)) as store, network.listen(port, lan=lan) as listener:
        taken = listener.getsockname()[1]
        here = f"http://127.0.0.1:{taken}"
        nearby = [f"http://{address}:{taken}" for address in network.lan_addresses()] if lan else []

        def ready() -> None:
            if port is None and taken != network.DEFAULT_PORT:
                welcome.say(f"Port {network.DEFAULT_PORT} is busy, so this time it is {taken}.")
            welcome.show(here, nearby if lan else None, public_url, folder)
            if browser:
                threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()

        config = Config(folder, limits, public_url, next(iter(nearby), None), guests, lab)
        run.serve(config, store, listener, ready)
