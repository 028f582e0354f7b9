import pytest
import spacy
from spacy.tokens import Doc

from implicata.detectors.parser import tokenize
from implicata.detectors.scene import Scene
from implicata.detectors.words import read_words
from implicata.lexicons.tables import LexiconError, read_table
from implicata.rules.evidence import WRITER


def read(nlp, text):
    return Scene(nlp(tokenize(nlp, text)))


def phrase(scene, mention):
    return scene.text[mention.first.start : mention.last.end]


def phrases(scene):
    return [phrase(scene, mention) for mention in scene.mentions.values()]


def word(scene, text, nth=0):
    return [w for w in scene.words if w.text == text][nth]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The board sold the old pier.", ["The board", "the old pier"]),
        ("The Bank of England raised rates.", ["The Bank of England", "rates"]),
        ("The nurse who found the child left.", ["The nurse", "the child"]),
        ("She sold her farm on Tuesday for $900.", ["She", "her", "her farm"]),
        ("It is wrong to cheat tenants.", ["tenants"]),
        ("It seems that the dam has failed.", ["the dam"]),
        ("They thanked Ohio Governor Paul Rook.", ["They", "Ohio", "Governor Paul Rook"]),
        ("Police stopped the Kenya convoy.", ["Police", "Kenya", "the Kenya convoy"]),
    ],
)
def test_mentions_are_tight(nlp, text, expected):
    assert phrases(read(nlp, text)) == expected


def test_two_adjacent_names_are_two_mentions(nlp):
    doc = Doc(
        nlp.vocab,
        words=["I", "told", "Okafor", "Brandt", "left"],
        pos=["PRON", "VERB", "PROPN", "PROPN", "VERB"],
        deps=["nsubj", "ROOT", "dobj", "nsubj", "ccomp"],
        heads=[1, 1, 1, 4, 1],
        ents=["O", "O", "B-PERSON", "I-PERSON", "O"],
    )
    assert phrases(Scene(doc)) == ["I", "Okafor", "Brandt"]


def test_each_mention_records_its_form_and_whether_it_can_feel(nlp):
    scene = read(nlp, "Paul Rook told the mayor that he had sold the boat to some tourists.")
    assert [(m.form, m.animate) for m in scene.mentions.values()] == [
        ("name", True),
        ("role", True),
        ("pronoun", True),
        ("description", False),
        ("description", True),
    ]


def test_a_word_leads_to_its_mention_and_a_relative_pronoun_to_its_antecedent(nlp):
    scene = read(nlp, "We met the young pilot who saved the crew.")
    for text in ("young", "who"):
        assert phrase(scene, scene.mention_at(word(scene, text))) == "the young pilot"
    assert scene.mention_at(word(scene, "saved")) is None


def test_offsets_survive_emoji_accents_and_crlf(nlp):
    text = "🎉 Cafe\u0301 news.\r\n\r\nWe thanked Paul Rook."
    scene = read(nlp, text)
    span = scene.spans[scene.node(word(scene, "Rook"))]
    assert scene.text == text
    assert text[span.start : span.end] == "Paul Rook"


def test_no_word_has_an_endless_row_of_dependents(nlp):
    deps = ["ROOT", *["punct"] * 3000, "dobj"]
    doc = Doc(nlp.vocab, words=["Thank", *"🎉" * 3000, "her"], heads=[0] * 3002, deps=deps)
    words = read_words(doc)
    assert max(len(w.children) for w in words) < 20
    assert words[0].child("dobj") is words[-1]
    assert words[0] in words[-2].ancestors()


@pytest.mark.parametrize("text", ["", " \n", "x", "De raad zei dat het plan slecht is. Ik niet."])
def test_a_doc_without_a_parse_has_no_mentions_and_one_voice(text):
    scene = Scene(tokenize(spacy.blank("xx"), text))
    assert not scene.mentions
    assert all(scene.voice(w) == WRITER for w in scene.words)


def test_a_table_reads_the_same_however_it_was_saved(tmp_path):
    path = tmp_path / "verbs.csv"
    path.write_bytes("\ufeffMy verbs\r\n\r\nWord;KIND\r\n# note\r\nopine ; say\r\n;\r\n".encode())
    assert read_table(path, "word", "kind") == ({"word": "opine", "kind": "say"},)


def test_a_faulty_row_is_reported_with_its_line_and_the_remedy(tmp_path):
    path = tmp_path / "verbs.tsv"
    path.write_text("word\tkind\n\nopine\tsya\n")
    with pytest.raises(LexiconError, match=r"verbs.tsv:3: unknown kind 'sya'; write one of 'say'"):
        read_table(path, "word")[0].one_of("kind", ["say"])
    with pytest.raises(LexiconError, match="add a line that names term"):
        read_table(path, "term")


@pytest.mark.parametrize(("link", "kind"), [("with", "person"), ("in", "place")])
def test_a_full_name_tagged_as_a_place_is_a_person_unless_one_is_in_it(nlp, link, kind):
    doc = Doc(
        nlp.vocab,
        ["Work", link, "Ada", "Okafor"],
        pos=["VERB", "ADP", "PROPN", "PROPN"],
        deps=["ROOT", "prep", "compound", "pobj"],
        heads=[0, 0, 3, 1],
        ents=["O", "O", "B-GPE", "I-GPE"],
    )
    assert [mention.type for mention in Scene(doc).mentions.values()] == [kind]
