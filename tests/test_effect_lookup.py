"""The shipped effect lexicon, as the detectors and the command line see it."""

import pytest
from command_line import output, refusal

from implicata.lexicons.effects import NOUNS, WORDS, EffectLexicon, load_effects
from implicata.lexicons.labels import Label, read_labels
from implicata.lexicons.senses import read_senses
from implicata.lexicons.tables import DATA, LexiconError


def sign(lemma, **use):
    effect = load_effects().senses(lemma, **use)
    return "+" if effect.positive > 0.5 else "-" if effect.negative > 0.5 else "0"


@pytest.mark.parametrize(
    ("verb", "subject", "thing", "expected"),
    [
        ("pass", "voter", "bill", "+"),
        ("pass", "person", "bridge", "0"),
        ("climb", "price", None, "+"),
        ("climb", "person", "hill", "0"),
        ("lower", "bill", "cost", "-"),
        ("lower", "person", "head", "0"),
        ("fire", "organization", "person", "-"),
        ("fire", "person", "shot", "0"),
        ("say", "person", "clause", "0"),
    ],
)
def test_arguments_choose_the_sense(verb, subject, thing, expected):
    assert sign(verb, subject=subject, object=thing) == expected


def test_an_unlisted_argument_is_judged_by_its_class():
    assert sign("climb", subject="person", object="knoll") == "0"
    assert sign("fire", subject="person", object="plumber") == "-"


@pytest.mark.parametrize(
    ("verb", "subject", "thing", "affected"),
    [
        ("protect", "council", "marsh", "object"),
        ("win", "person", "election", "subject"),
        ("die", "person", None, "subject"),
        ("break", "person", "vase", "object"),
        ("break", "vase", None, "subject"),
    ],
)
def test_the_affected_argument_follows_the_use(verb, subject, thing, affected):
    assert load_effects().senses(verb, subject=subject, object=thing).affected == affected


def test_real_harm_is_stronger_than_routine_change():
    senses = load_effects().senses
    assert senses("torture", object="person").strength > 0.9
    assert senses("lower", object="price").strength < 0.4


def test_phrasal_verbs_have_their_own_effect():
    assert sign("crack", particle="down", preposition="on") == "-"
    assert sign("prop", particle="up", object="bank") == "+"
    assert sign("prey", preposition="on") == "-"


@pytest.mark.parametrize(
    ("noun", "expected"), [("destruction", "-"), ("loss", "-"), ("rescue", "+"), ("use", "0")]
)
def test_nominalisations_take_the_effect_of_their_verb(noun, expected):
    assert sign(noun, noun=True, object="village") == expected


def test_unlisted_words_and_doers_have_no_entry():
    assert load_effects().senses("frobnicate") is None
    assert load_effects().senses("rescuer", noun=True) is None


@pytest.mark.parametrize("name", [WORDS, NOUNS])
def test_tables_are_sorted_for_bisection(name):
    rows = [row for row in (DATA / name).read_text("utf-8").splitlines() if row[0] != "#"]
    assert rows == sorted(rows)
    assert rows[0] > "$"


def test_the_shipped_lexicon_was_built_from_the_shipped_labels():
    entries, labels = read_senses(), read_labels()
    assert len(entries) == 13_767
    built = {offset: entry.label.effect for offset, entry in entries.items() if entry.labelled}
    assert built == {offset: label.effect for offset, label in labels.items()}


def test_a_folder_with_no_lexicon_is_refused_with_a_remedy(tmp_path):
    with pytest.raises(LexiconError, match="lexicon build"):
        EffectLexicon(tmp_path)
    with pytest.raises(LexiconError, match="lexicon build"):
        read_senses(tmp_path)


def test_export_writes_glosses_only_when_asked(tmp_path):
    output("lexicon", "export", "-o", path := tmp_path / "effects.tff")
    assert "01323958\t-Effect\tkill\t\n" in path.read_text()
    output("lexicon", "export", "-o", path, "--glosses")
    assert "01323958\t-Effect\tkill\tcause to die" in path.read_text()


def test_show_lists_senses_and_other_lexicons(tmp_path):
    (overlay := tmp_path / "mine.tsv").write_text("term\tpolarity\nprop up\t-\n")
    shown = output("lexicon", "show", "Prop", "up", "--lexicon", overlay)
    assert "+effect on the object" in shown
    assert "sentiment" in shown
    assert "No lexicon lists" in output("lexicon", "show", "frobnicate")


def test_review_saves_each_answer_and_resumes_after_it(tmp_path):
    path = tmp_path / "mine.tsv"
    output("lexicon", "review", "-o", path, answers="maybe\n-3s\n0\nq\n")
    output("lexicon", "review", "-o", path, "--count", 2, answers="\n+\n")
    mine = [label for label in read_labels([path]).values() if label.round is None]
    assert mine == [Label("-effect", "subject", 1), Label("null"), Label("+effect", "object", 0.6)]


def test_review_leaves_a_table_of_another_layout_alone(tmp_path):
    (path := tmp_path / "mine.csv").write_text(text := "offset,effect\n01323958,null\n")
    assert "name a new file" in refusal("lexicon", "review", "-o", path, answers="0\n")
    assert path.read_text() == text


def test_labels_saved_by_a_spreadsheet_override_the_shipped_ones(tmp_path):
    (path := tmp_path / "mine.csv").write_text("Offset;Effect;Strength\n\n1323958;+Effect;0,5\n")
    assert read_labels([path])["01323958"] == Label("+effect", "object", 0.5)


@pytest.mark.parametrize("row", ["kill,null,", "1323958,bad,", "1323958,-effect,7"])
def test_a_faulty_label_is_reported_with_its_line(tmp_path, row):
    (path := tmp_path / "mine.csv").write_text(f"offset,effect,strength\n{row}\n")
    with pytest.raises(LexiconError, match=r"mine.csv:2: .*write"):
        read_labels([path])


def test_build_says_how_to_get_wordnet(tmp_path):
    for wordnet in ((), ("--wordnet", tmp_path)):
        assert "nltk.downloader" in refusal("lexicon", "build", "-o", tmp_path / "new", *wordnet)
    assert not (tmp_path / "new").exists()
