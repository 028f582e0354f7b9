"""`python -m implicata` is the `implicata` command."""

from implicata.cli import main

if __name__ == "__main__":
    main()
