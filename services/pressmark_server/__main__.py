"""`python -m pressmark_server` is the `pressmark` command."""

from pressmark_server.cli.main import main

if __name__ == "__main__":
    main(prog_name="pressmark")
