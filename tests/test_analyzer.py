import msgspec
import pytest

import implicata
from implicata import Analysis, Analyzer, ImplicataError, RefusedError
from implicata.admission import MAX_CHARACTERS, MAX_TARGETS
from implicata.rules.evidence import Atom, Proposal

LAMENT = "Sadly, the council failed to protect the wetlands."


def held(analysis, kind):
    return {a.target.text: a.polarity for a in analysis.attitudes if a.source.kind == kind}


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def test_a_lament_implies_attitudes_that_the_rules_prove(analyzer):
    found = {a.target.text: a for a in analyzer(LAMENT).attitudes if a.source.kind == "writer"}
    wetlands, council = found["the wetlands"], found["the council"]
    assert (wetlands.polarity, council.polarity) == ("positive", "negative")
    assert wetlands.basis == council.basis == "inferred"
    assert 'stated by "Sadly"' in str(wetlands.proof)


def test_the_three_kinds_of_source_are_kept_apart(analyzer):
    analysis = analyzer("Mirela Tanase accused Joost Verhagen of embezzlement.")
    assert held(analysis, "writer") == {}
    assert held(analysis, "entity")["Joost Verhagen"] == "negative"
    assert held(analysis, "reader")["Joost Verhagen"] == "negative"


def test_a_plain_notice_holds_no_attitude(analyzer):
    assert analyzer("The committee meets in room 4 on the first Monday of May.").attitudes == []


def test_an_influencer_chain_is_one_reversed_event(analyzer):
    (event,) = (e for e in analyzer(LAMENT).events if e.trigger.text == "protect")
    assert (event.effect, event.reversed) == ("+effect", True)
    assert (event.agent.text, event.theme.text) == ("the council", "the wetlands")


def test_a_result_survives_json(analyzer):
    analysis = analyzer(LAMENT)
    assert msgspec.json.decode(msgspec.json.encode(analysis), type=Analysis) == analysis


def test_a_text_gives_the_same_result_alone_in_a_batch_and_as_a_doc(analyzer, nlp):
    others = ["Floods ruined the harvest.", "", "Critics adore her new film. " * 30]
    assert list(analyzer.pipe([*others, LAMENT]))[-1] == analyzer(LAMENT) == analyzer(nlp(LAMENT))


@pytest.mark.parametrize("before", ["😀 ", "Cafe\u0301 news.\r\n", "\0 ", "\ud83d "])
def test_offsets_count_code_points(analyzer, before):
    text = before + "Voters despise Anika Rao."
    (attitude,) = (a for a in analyzer(text).attitudes if a.source.kind == "entity")
    assert text[attitude.target.start : attitude.target.end] == "Anika Rao"


def test_targets_keep_their_offsets_when_they_overlap_repeat_or_cut_a_word(analyzer):
    text = "Prosecutors say Ivo Maric swindled pensioners."
    name, cut, whole = span(text, "Ivo Maric"), span(text, "aric"), (0, len(text))
    analysis = analyzer(text, [name, cut, name, whole])
    assert {name, cut, whole} <= {(m.start, m.end) for m in analysis.mentions}
    reader = held(analysis, "reader")
    assert reader["Ivo Maric"] == reader["aric"] == reader[text] == "negative"
    pairs = [(a.source, a.target.start, a.target.end) for a in analysis.attitudes]
    assert len(pairs) == len(set(pairs))


def test_only_a_target_answers_for_other_mentions_of_its_entity(analyzer):
    text = "Petra Lindqvist runs the harbour office. The fishermen adore her."
    assert "Petra Lindqvist" not in held(analyzer(text), "entity")
    asked = analyzer(text, [span(text, "Petra Lindqvist")])
    assert held(asked, "entity")["Petra Lindqvist"] == "positive"


def test_the_end_of_a_long_text_is_analysed_like_its_start(analyzer):
    text = "The tide table for the coming week is printed on the back page.\n\n" * 330 + LAMENT
    assert held(analyzer(text), "writer") == held(analyzer(LAMENT), "writer")


@pytest.mark.parametrize("empty", ["", " \n", None, float("nan")])
def test_an_empty_row_gives_an_empty_result_with_its_id(analyzer, empty):
    (analysis,) = analyzer.pipe([{"id": 7, "text": empty, "outlet": "Courier"}])
    assert (analysis.id, analysis.status, analysis.attitudes) == (7, "ok", [])
    assert analysis.meta == {"outlet": "Courier"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "x" * (MAX_CHARACTERS + 1)}, "limit is 1,000,000"),
        ({"text": 12}, "give a string"),
        (
            {"text": "De gemeenteraad heeft gisteren besloten het zwembad te sluiten."},
            "language nl",
        ),
        ({"text": "Short.", "targets": [{"start": 2, "end": 99}]}, "outside the text"),
        ({"text": "Short.", "targets": ["Short"]}, "no span"),
        ({"text": "Short.", "targets": 3}, "must be a list"),
        ({"text": "Short.", "targets": [(0, 1)] * (MAX_TARGETS + 1)}, "limit is 2,000"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause_and_the_rest_go_on(analyzer, row, cause):
    first, bad, last = analyzer.pipe([LAMENT, row, LAMENT])
    assert bad.status == "refused" and cause in bad.reason
    assert first == last == analyzer(LAMENT)
    with pytest.raises(RefusedError, match=cause):
        analyzer(row["text"], row.get("targets"))


def test_a_detector_that_breaks_fails_only_its_own_row(nlp):
    def brittle(scene):
        return [] if "fine" in scene.text else [1 / 0]

    analyzer = Analyzer(detectors="lexical", extra_detectors=[brittle])
    results = analyzer.pipe(map(nlp, ["All is fine.", "Not so.", "Still fine."]))
    assert [analysis.status for analysis in results] == ["ok", "failed", "ok"]


def test_the_encoder_does_not_overrule_a_users_detector(nlp):
    def ferries(scene):
        for word in scene.words:
            if word.lemma == "ferry":
                atom = Atom("judged", ("writer", 1, scene.node(word)))
                yield (Proposal(atom, 0.6, "ferries", "this paper backs the ferry"),)

    (attitude,) = Analyzer(extra_detectors=[ferries])(nlp("The ferry leaves at nine.")).attitudes
    assert (str(attitude), attitude.score) == ('writer is positive toward "The ferry"', 0.6)


def test_the_encoder_does_not_overrule_a_users_lexicon(nlp, tmp_path):
    (tmp_path / "words.csv").write_text("term,pos,polarity\nquarterly,adj,negative\n")
    analysis = Analyzer(lexicon=tmp_path / "words.csv")(nlp("The report is quarterly."))
    assert held(analysis, "writer") == {"The report": "negative"}


def test_the_encoder_does_not_overrule_a_users_rule(nlp, tmp_path):
    (tmp_path / "own.rules").write_text(
        'rule contrarian "The writer sides with whoever is blamed."\n'
        "  if appraises(_, -, Target)\n  then sentiment(writer, +, Target)\n"
    )
    analysis = Analyzer(rules=tmp_path / "own.rules")(nlp("Tenants condemned the landlord."))
    assert held(analysis, "writer")["the landlord"] == "positive"


@pytest.mark.parametrize("options", [{"backend": "z3"}, {"colour": 1}, {"min_score": 2}])
def test_a_wrong_option_is_named(options):
    with pytest.raises(ImplicataError, match=next(iter(options))):
        Analyzer(**options)


def test_analyze_needs_no_set_up():
    assert held(implicata.analyze(LAMENT), "writer")["the wetlands"] == "positive"
