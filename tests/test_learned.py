import pytest

from implicata.detectors.learned.detector import ENGLISH, LearnedDetector
from implicata.detectors.learned.disguise import Disguise
from implicata.detectors.learned.heads import MAX_TOKENS
from implicata.detectors.scene import Scene
from implicata.detectors.words import read_words


@pytest.fixture(scope="module")
def detector():
    return LearnedDetector([])


@pytest.fixture(scope="module")
def disguised(nlp):
    disguise = Disguise.load(ENGLISH)
    return lambda text: " ".join(piece.text for piece in disguise(read_words(nlp(text))))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mr. Okonkwo lied, and he knows it.", "Mrs. Ana Silva-Reyes lied, and she knows it."),
        ("The Republicans wrecked the deal.", "The liberals wrecked the deal."),
        ("A Mexican woman saved her son.", "A Norwegian man saved his daughter."),
    ],
)
def test_the_encoder_cannot_tell_names_parties_nations_or_genders_apart(disguised, one, other):
    assert disguised(one) == disguised(other)


def test_two_people_stay_two_and_ordinary_words_stay_words(disguised):
    assert disguised("Sadly, Noor Haddad told Petrov that Haddad quit.") == (
        "sadly , smith told jones that smith quit ."
    )
    assert disguised("Storm Wrecks Old Pier") == "storm wrecks old pier"


@pytest.mark.parametrize("filler", ["and the boats and the nets ", "qzxv8kjw7pqz3xk9vq ", "😀 "])
def test_every_word_of_a_long_sentence_is_judged_once(detector, nlp, filler):
    scene = Scene(nlp(filler * 130 + "and the crew despise the captain"))
    passages = [scored.passage for scored in detector.score(scene)]
    assert [word for passage in passages for word in passage.words] == scene.words
    assert max(len(passage.window.ids) for passage in passages) <= MAX_TOKENS


def test_a_target_at_the_end_of_a_long_sentence_is_judged(analyzer):
    text = "The ferry sailed, " * 80 + "and the corrupt Dario Fenn stole from orphans."
    start = text.index("Dario")
    attitudes = analyzer(text, [(start, start + 10)]).attitudes
    (found,) = (a for a in attitudes if a.target.start == start and a.source.kind == "reader")
    assert found.polarity == "negative"


def test_a_judgement_that_no_rule_derives_says_that_it_is_learned(analyzer):
    text = "Dozens dead after overnight landslide"
    (found,) = (a for a in analyzer(text, [(0, len(text))]).attitudes if a.target.text == text)
    assert (found.polarity, found.basis) == ("negative", "learned")
    assert "learned" in str(found.proof) and found.intensity > 0.6


def test_a_quoted_opinion_is_the_speakers_in_a_later_sentence_too(analyzer):
    text = '"I have read the plan twice," Rhea Costa said. "It is a shabby, cowardly document."'
    negative = [a for a in analyzer(text).attitudes if a.polarity == "negative"]
    assert {a.source.text for a in negative if a.source.kind != "reader"} == {"Rhea Costa"}
