"""`python -m newsnav` is the `newsnav` command."""

from newsnav.cli.main import main

if __name__ == "__main__":
    main()
