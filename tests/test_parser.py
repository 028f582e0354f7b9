import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from implicata.detectors import parser
from implicata.detectors.parser import ParserError, load_parser, locate_parser, parse


@pytest.fixture
def channel(monkeypatch, tmp_path):
    """Stands in for the download, into an empty cache."""
    monkeypatch.setenv("IMPLICATA_CACHE", str(tmp_path))
    monkeypatch.setattr(parser, "find_spec", lambda name: None)

    def serve(checksum=parser._SHA256, cut=False):
        async def download(client, url, scratch):
            folder = Path(scratch, "site-packages", parser.DEFAULT_PARSER, parser._FOLDER)
            folder.mkdir(parents=True)
            (folder / "config.cfg").write_text("whole")
            await asyncio.sleep(0.05)
            if cut:
                raise ConnectionError("reset")
            return bytes.fromhex(checksum), b""

        monkeypatch.setattr("rattler.package_streaming.download_and_extract", download)

    return serve


@pytest.mark.parametrize("fault", [{"cut": True}, {"checksum": "00"}])
def test_a_bad_download_leaves_the_cache_empty(channel, tmp_path, fault):
    channel(**fault)
    with pytest.raises(ParserError, match="implicata download"):
        locate_parser()
    assert list(tmp_path.iterdir()) == []


def test_two_first_runs_at_once_leave_one_sound_copy(channel, tmp_path):
    channel()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: locate_parser(), range(2))
    assert [first] == [second] == list(tmp_path.iterdir())
    assert (first / "config.cfg").read_text() == "whole"


def test_an_unknown_pipeline_is_named():
    with pytest.raises(ParserError, match="en_no_such_model"):
        load_parser("en_no_such_model")


def test_a_blank_line_ends_a_sentence(nlp):
    (doc,) = parse(nlp, ["Harbour dues rise\r\n\r\nand the skippers are cross"])
    assert "and the skippers are cross" in [sentence.text for sentence in doc.sents]


def test_a_text_parsed_in_parts_comes_back_whole(nlp):
    text = "Gulls  circle.\n\n" * 1400 + "x" * 21_000 + " End "
    (doc,) = parse(nlp, [text])
    assert doc.text == text and doc.has_annotation("DEP")
