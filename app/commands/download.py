"""`implicata download`: for a machine that will later be offline."""


def download() -> None:
    """Fetch the parser ahead of time."""
    from implicata.detectors.parser import locate_parser

    print(f"The parser is ready: {locate_parser()}")
