import pytest
from hypothesis import settings

from implicata import Analyzer, cli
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
def command(monkeypatch, capsys, nlp):
    """Runs `implicata ...` in this process, and gives its status, output and errors."""
    monkeypatch.setattr("implicata.analyzer.load_parser", lambda name: nlp)

    def run(*words):
        monkeypatch.setattr("sys.argv", ["implicata", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return (end.value.code or 0, *capsys.readouterr())

    return run
