import json
import re
import zlib
from base64 import b64decode
from itertools import product

import pytest
from labelled import asking, dutch, nepali, stances, write

from implicata import Analyzer, ImplicataError, RefusedError, train_detector
from implicata.detectors.custom.features import Tokens, word_features
from implicata.detectors.custom.folder import load_model
from implicata.detectors.custom.light import weigh
from implicata.detectors.words import read_words

ALIASES = [("Anna Kok", "Kok; de wethouder"), ("Peter Bos", "Bos"), ("GL", "GroenLinks")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    train_detector(write(folder / "nl.csv", dutch()), folder / "nl", language="nl")
    train_detector(write(folder / "ne.csv", nepali()), folder / "ne", language="ne")
    write(folder / "names.csv", ALIASES, ("entity", "alias"))
    return folder


@pytest.fixture(scope="module")
def plain(folder):
    return Analyzer(model=folder / "nl")


@pytest.fixture(scope="module")
def named(folder):
    return Analyzer(model=folder / "nl", aliases=folder / "names.csv")


def mentions(analysis):
    names = {entity.id: entity.name for entity in analysis.entities}
    return [(mention.text, names[mention.entity]) for mention in analysis.mentions]


def test_a_proof_shows_the_trigger_words_and_says_that_they_are_learned(plain):
    (attitude,) = asking(plain, "Gisteren bleek Kok waardeloos.", "Kok").attitudes
    *_, leaf = attitude.proof.walk()
    assert (attitude.polarity, attitude.basis) == ("negative", "learned")
    assert leaf.reason.startswith('learned, with trigger words "waardeloos"')
    assert leaf.cue.text == "waardeloos"


def test_a_negated_trigger_word_is_shown_with_its_negator(plain):
    (attitude,) = asking(plain, "Kok is niet geweldig.", "Kok").attitudes
    assert '"niet", "geweldig"' in str(attitude.proof)


def test_each_target_is_judged_in_its_own_sentence(plain):
    text = "😀 Kok is niet geweldig.\r\nBos is geweldig. Mol is thuis."
    found = stances(asking(plain, text, "Kok", "Bos", "Mol"))
    assert found == [("writer", "negative", "Kok"), ("writer", "positive", "Bos")]


def test_with_nothing_to_ask_about_each_sentence_is_judged(plain):
    found = stances(plain("Alles vreselijk\n\nHet plan is uitstekend."))
    assert [row[1:] for row in found] == [
        ("negative", "Alles vreselijk"),
        ("positive", "Het plan is uitstekend."),
    ]


@pytest.mark.parametrize("text", ["", " \n", "?!"])
def test_an_empty_text_has_no_attitudes(plain, named, text):
    assert plain(text).attitudes == named(text).attitudes == []


def test_a_target_of_white_space_is_survived(plain):
    assert next(plain.pipe([{"text": "Kok   is er", "targets": [(4, 5)]}])).status == "ok"


def test_listed_names_and_their_pronouns_are_judged(named):
    analysis = named("Kok sprak met Bos in het bos. Hij is oneerlijk.")
    assert mentions(analysis) == [
        ("Kok", "Anna Kok"),
        ("Bos", "Peter Bos"),
        ("Hij", "Peter Bos"),
    ]
    assert ("writer", "negative", "Hij") in stances(analysis)
    analysis = named("De wethouder was thuis. Zij is uitstekend. Het weer is vreselijk.")
    assert mentions(analysis) == [("De wethouder", "Anna Kok"), ("Zij", "Anna Kok")]
    assert stances(analysis) == [("writer", "positive", "Zij")]


@pytest.mark.parametrize("text", ["Bos kwam. Het regende. Mol kwam. Hij zat.", "GL won. Hij zat."])
def test_a_pronoun_reaches_neither_far_back_nor_a_party(named, text):
    assert [mention.form for mention in named(text).mentions] == ["name"]


def test_who_is_named_does_not_change_the_score(tmp_path):
    rows = [row for row in dutch() if (row[2] == "Smit") == (row[1] == "negative")]
    train_detector(write(tmp_path / "a.csv", rows), tmp_path / "m", language="nl")
    names = write(tmp_path / "names.csv", [("Smit", ""), ("Visser", "")], ("entity", "alias"))
    analyzer = Analyzer(model=tmp_path / "m", aliases=names)
    (one,), (other,) = (analyzer(f"{name} is eerlijk.").attitudes for name in ("Smit", "Visser"))
    assert (one.polarity, one.score) == (other.polarity, other.score)


def test_a_dated_alias_is_left_for_the_reports_to_settle(folder, tmp_path):
    rows = [("Kok", "de premier", "", "2019-12-31"), ("Bos", "de premier", "2020-01-01", "")]
    names = write(tmp_path / "names.csv", rows, ("entity", "alias", "from", "until"))
    analysis = Analyzer(model=folder / "nl", aliases=names)("De premier is eerlijk.")
    assert mentions(analysis) == [("De premier", "de premier")]


def test_the_words_shares_add_up_to_the_plain_product(folder, plain):
    model, tokens = load_model(folder / "nl"), Tokens()
    text = "Kok is niet eerlijk, niet eerlijk en slecht. Bos is thuis."
    tokens.add(read_words(plain.nlp(text)), [(0, 3), (12, 33), (45, 48)], model.lists)
    margins = model.light.biases
    for block in model.light.blocks:
        counts = word_features(tokens, block.group, model.light.known[block.group])
        margins = margins + weigh(tokens.views()[block.view] @ counts, block.rarity) @ block.weights
    assert [reading.margins for reading in model.light.read(tokens, 3)] == [
        pytest.approx(row) for row in margins
    ]


def test_a_long_text_in_another_language_is_refused(plain):
    assert plain("De raad vergadert vanavond over het nieuwe zwembad. " * 8).status == "ok"
    with pytest.raises(RefusedError, match="seems to be English"):
        plain("The council meets this evening to talk about the new swimming pool. " * 6)


def test_options_that_would_do_nothing_are_refused(folder):
    with pytest.raises(ImplicataError, match="only with a --model of another language"):
        Analyzer(aliases=folder / "names.csv")
    with pytest.raises(ImplicataError, match="uses no --parser"):
        Analyzer(model=folder / "nl", parser="nl_core_news_sm")


def test_explain_and_evaluate_take_a_model(folder, command):
    options = "--model", folder / "nl", "--aliases", folder / "names.csv"
    assert 'negative toward "Bos"' in command("explain", "Bos is vreselijk.", *options)[1]
    status, out, _ = command("evaluate", folder / "nl.csv", *options)
    assert status == 0
    assert "1.000" in out


def test_reports_work_on_results_in_devanagari(folder, tmp_path, command):
    rows = [("श्यामले खराब काम गरे। उनले भ्रष्ट काम गरे।", "2020-01-05")]
    rows += [("श्याम थापाजीले राम्रो भाषण गरे।", "2020-02-05")]
    news, results = write(tmp_path / "news.csv", rows, ("text", "date")), tmp_path / "out.jsonl"
    names = write(tmp_path / "names.csv", [("श्याम थापा", "श्याम")], ("entity", "alias"))
    options = "--model", folder / "ne", "--aliases", names
    assert command("analyze", news, "-o", results, *options)[0] == 0
    lines = map(json.loads, results.read_text(encoding="utf-8").splitlines())
    assert [(a["polarity"], a["target"]["text"]) for r in lines for a in r["attitudes"]] == [
        ("negative", "श्यामले"),
        ("negative", "उनले"),
        ("positive", "श्याम थापाजीले"),
    ]
    who = "--entity", "श्याम थापा"
    status, out, errors = command("trend", results, *who)
    assert status == 0, errors
    assert "2020" in out
    status, out, errors = command("show", results, *who)
    assert "उनले" in out, errors
    assert command("report", results, "-o", tmp_path / "report.html")[0] == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    index = json.loads(zlib.decompress(b64decode(re.search('id="index">([^<]+)', page)[1])))
    assert [(e["name"], e["mentions"]) for e in index["entities"]] == [("श्याम थापा", 3)]


def test_in_english_a_model_adds_to_the_other_evidence(tmp_path, nlp):
    words = {"positive": ("jammy", "flinty"), "negative": ("corked", "stalky")}
    words["neutral"] = ("red", "white")
    wines, frames = ("merlot", "claret", "rioja"), ("The {} was {}.", "We thought the {} {}.")
    rows = [
        (frame.format(wine, word), label, wine)
        for label in words
        for word, wine, frame in product(words[label], wines, frames)
    ]
    train_detector(write(tmp_path / "wine.csv", rows), tmp_path / "wine")
    text = "The claret was stalky. Okafor praised Brandt."
    before, after = (
        Analyzer(detectors="lexical", model=model)(nlp(text)) for model in (None, tmp_path / "wine")
    )
    assert ("entity", "positive", "Brandt") in stances(before)
    assert set(stances(after)) - set(stances(before)) == {("writer", "negative", "The claret")}
    assert set(stances(before)) < set(stances(after))
