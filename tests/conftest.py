import pytest
from hypothesis import settings

from implicata.detectors.parser import load_parser

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    return load_parser()
