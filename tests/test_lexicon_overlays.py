"""A user's table adds to, overrides and cancels the shipped word lists."""

import pytest

from implicata import Analyzer
from implicata.lexicons.lexicon import load_lexicon
from implicata.lexicons.tables import LexiconError


@pytest.fixture
def table(tmp_path):
    def write(text):
        path = tmp_path / "mine.csv"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "term,polarity,intensity\nsnazzy,+,0.8\n",
        "\ufeffMy words\r\n\r\nTerm;Polarity;Intensity;Note\r\n;;;\r\n Snazzy ;Positive;0,8;x\r\n",
        "intensity\tterm\tpolarity\n80%\tsnazzy\t1\n",
    ],
)
def test_tables_as_people_save_them_read_alike(table, text):
    entry = load_lexicon([table(text)]).get("sentiment", "snazzy", "adj")
    assert (entry.sign, entry.intensity, entry.frames) == (1, 0.8, {"judges"})


def test_an_override_keeps_what_it_does_not_mention(table):
    entry = load_lexicon([table("term,polarity\npraise,-\n")]).get("sentiment", "praise", "verb")
    assert (entry.sign, entry.frames) == (-1, {"feels"})


def test_speech_words_and_cues_can_be_added_and_cancelled(table):
    rows = "term,kind,polarity,frame\ntoot,speech,,say\nsay,speech,cancel,\nso,cue,,sarcasm\n"
    lexicon = load_lexicon([table(rows)])
    assert lexicon.speech["toot"] == "say"
    assert "say" not in lexicon.speech
    assert lexicon.get("cue", "so", "adv").frames == {"intensifier", "sarcasm"}


def test_overlays_reach_the_analysis(table, nlp):
    path = table("term,polarity\nwonderful,cancel\nsnazzy,+\ndemolish,+effect\n")
    analyzer = Analyzer(detectors="lexical", lexicon=[str(path)])
    assert not analyzer(nlp("The lamp is wonderful.")).attitudes
    assert {a.polarity for a in analyzer(nlp("The lamp is snazzy.")).attitudes} == {"positive"}
    assert [e.effect for e in analyzer(nlp("They demolished the shed.")).events] == ["+effect"]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("snazzy,,postive,,", "write '\\+', '-' or 'cancel'"),
        ("snazzy,mood,+,,", "unknown kind 'mood'"),
        ("snazzy,,+,7,", "a number from 0 to 1"),
        ("snazzy,,+,,adores", "unknown frame 'adores'"),
        (",,+,,", "bad term"),
    ],
)
def test_a_mistyped_line_gets_its_file_line_and_remedy(table, line, remedy):
    with pytest.raises(LexiconError, match=rf"mine\.csv:3: .*{remedy}"):
        load_lexicon([table(f"term,kind,polarity,intensity,frame\n\n{line}\n")])
