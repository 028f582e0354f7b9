import pytest
from command_line import run
from hypothesis import settings

from implicata import Analyzer
from implicata.detectors.parser import load_parser

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    return load_parser()


@pytest.fixture(scope="session")
def analyzer(nlp):
    """The default pipeline, learned detectors included."""
    analyzer = Analyzer()
    analyzer.nlp = nlp
    return analyzer


@pytest.fixture
def command(monkeypatch, nlp):
    """`run`, with the parser that is already loaded."""
    monkeypatch.setattr("implicata.analyzer.load_parser", lambda name: nlp)
    return run
