"""The `benchlint` command."""

from benchlint.cli import startup


def main() -> None:
    try:
        startup.prepare()
        from benchlint.cli.app import run

        status = run()
    except KeyboardInterrupt:
        status = 130
    startup.exit_with(status)


if __name__ == "__main__":
    main()
