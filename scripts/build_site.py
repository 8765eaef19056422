"""Builds Bake Night as a folder that any static host can serve: see docs/site.md."""

from _python import require_python

require_python()

import argparse  # noqa: E402
import gzip  # noqa: E402
import sys  # noqa: E402
from pathlib import Path  # noqa: E402

from _site import BuildError, folder  # noqa: E402


def web_address(text):
    if not text.startswith(("https://", "http://")):
        raise argparse.ArgumentTypeError(f"{text!r} does not start with https://")
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write it")
    parser.add_argument(
        "--server-help",
        type=web_address,
        metavar="URL",
        help="where to send those who want a server, such as the page that offers the app",
    )
    given = parser.parse_args()
    try:
        folder.require_replaceable(given.out)
        files = folder.assemble(given.server_help)
        folder.write(files, given.out)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    size = sum(len(gzip.compress(content, 6)) for content in files.values())
    print(f"{given.out} holds the site: {len(files)} files, {size / 1e6:.1f} MB compressed.")
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {given.out}")


if __name__ == "__main__":
    main()
