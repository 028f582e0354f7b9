import multiprocessing
import subprocess
import sys

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin, Span

from implicata import Analyzer, ImplicataError

LEXICAL = {"detectors": "lexical"}
PRAISE = "Marta Okafor praised the mayor."
TEXTS = [
    pattern.format(name, thing)
    for pattern in (
        "Sadly, {} failed to protect the {}.",
        "{} condemned the plan to close the {}.",
        "Thankfully, {} blocked the attack on the {}.",
        "Great, {} has wrecked the {} again.",
    )
    for name in ("Lena", "the council", "Mr. Brandt", "she", "the union", "we")
    for thing in ("library", "school", "harbour", "clinic", "forest", "bridge", "market", "farm")
]


@pytest.fixture(scope="module")
def parsed(nlp):
    return DocBin(docs=nlp.pipe(TEXTS))


@pytest.fixture
def pipeline(nlp):
    """Adds the component to the shared parser for one test."""

    def pipeline(name="implicata", **config):
        nlp.add_pipe("implicata", name=name, config=LEXICAL | config)
        return nlp

    own = list(nlp.component_names)
    yield pipeline
    for name in set(nlp.component_names) - set(own):
        nlp.remove_pipe(name)


def on_parsed_docs(**config):
    bare = spacy.blank("en")
    bare.add_pipe("implicata", config=LEXICAL | {"parsed": True} | config)
    return bare


def test_it_is_found_with_no_import_and_loads_next_to_nothing():
    script = (
        "import spacy, sys; assert spacy.blank('en').has_factory('implicata');"
        "print(*sorted(name for name in sys.modules if name.startswith('implicata.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert loaded == ["implicata.component", "implicata.rules", "implicata.rules.errors"]


def test_it_gives_what_the_analyzer_gives_and_changes_nothing_else(nlp, pipeline):
    before = nlp(PRAISE)
    doc = pipeline()(PRAISE)
    assert doc._.implicata == Analyzer(**LEXICAL)(before)
    assert doc._.implicata.attitudes and before._.implicata is None
    assert {**doc.to_json(), "spans": None} == {**before.to_json(), "spans": None}


def test_span_groups_mark_sources_and_targets_for_displacy(pipeline):
    doc = pipeline()(PRAISE)
    marks = {(span.text, span.label_) for span in doc.spans["implicata"]}
    assert {("Marta Okafor", "source"), ("the mayor", "entity:positive")} <= marks
    assert "entity:positive" in displacy.render(doc, "span", options={"spans_key": "implicata"})


def test_results_survive_a_docbin(pipeline):
    docs = list(pipeline().pipe([PRAISE, "", TEXTS[0]]))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    again = DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert [doc._.implicata for doc in again] == [doc._.implicata for doc in docs]


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("backend", ["ilp", "psl"])
def test_two_processes_give_the_results_of_one(parsed, monkeypatch, backend, method):
    bare = on_parsed_docs(backend=backend)
    alone = [doc._.implicata for doc in bare.pipe(parsed.get_docs(bare.vocab))]
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    shared = bare.pipe(parsed.get_docs(bare.vocab), n_process=2, batch_size=50)
    assert [doc._.implicata for doc in shared] == alone
    assert sum(bool(analysis.attitudes) for analysis in alone) > len(TEXTS) / 2


def test_a_saved_pipeline_carries_its_rules_and_lexicons(nlp, tmp_path):
    lexicon, rules = tmp_path / "mine.csv", tmp_path / "mine.rules"
    lexicon.write_text("term,pos,polarity,frame\nvisit,verb,-,feels\n")
    rules.write_text(
        'rule side-with-underdog "The writer sides with whoever is disliked."\n'
        "  if    sentiment(Source, -, Target), Source != writer, Source != reader\n"
        "  then  sentiment(writer, +, Target)\n"
    )
    saved = on_parsed_docs(lexicon=[str(lexicon)], rules=[str(rules)], min_score=0.0)
    expected = saved(nlp("Lena visited Omar."))._.implicata
    saved.to_disk(tmp_path / "pipeline")
    lexicon.unlink()
    rules.unlink()
    assert spacy.load(tmp_path / "pipeline")(nlp("Lena visited Omar."))._.implicata == expected
    assert "side-with-underdog" in {
        step.rule for a in expected.attitudes for step in a.proof.walk()
    }


def test_it_uses_the_pipelines_entities_links_and_targets(nlp):
    doc = nlp("Lena praised Quill. Omar thanked Inkwell.")
    doc.ents = [Span(doc, i, i + 1, "ORG", kb_id="Q7") for i in (2, 6)]
    doc.spans["asked"] = [doc[4:5]]
    analysis = on_parsed_docs(targets="asked")(doc)._.implicata
    entity = {mention.text: mention.entity for mention in analysis.mentions}
    assert entity["Quill"] == entity["Inkwell"] != entity["Omar"]
    assert [e.id for e in analysis.entities if e.kb_id == "Q7"] == [entity["Quill"]]


def test_it_fails_early_without_a_parser():
    with pytest.raises(ImplicataError, match="no parser"):
        spacy.blank("en").add_pipe("implicata")
    with pytest.raises(ImplicataError, match="no parse"):
        on_parsed_docs()(PRAISE)


def test_it_overwrites_neither_a_span_group_nor_an_extension(nlp):
    doc = nlp(PRAISE)
    doc.spans["implicata"] = [doc[:1]]
    with pytest.raises(ImplicataError, match="is taken"):
        on_parsed_docs()(doc)
    Doc.set_extension("stance", default=0)
    try:
        with pytest.raises(ImplicataError, match="is taken"):
            spacy.blank("en").add_pipe("implicata", name="stance", config={"parsed": True})
    finally:
        Doc.remove_extension("stance")


def test_two_components_keep_their_results_apart(pipeline):
    pipeline()
    doc = pipeline("strict", min_score=1.0)(PRAISE)
    assert doc._.implicata.attitudes and not doc._.strict.attitudes
