"""The `benchlint` command."""

import gc
import os
import sys


def main() -> None:
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports and checks make many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(200_000, 20, 20)
    try:
        from benchlint.cli.app import run

        status = run()
    except KeyboardInterrupt:
        status = 130
    # Spares the interpreter a last search for garbage on its way out.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
