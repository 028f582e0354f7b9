import json
import zipfile

import numpy as np
import pytest
from labelled import DUTCH, TORN, asking, dutch, stances, write

from implicata import Analyzer, ImplicataError, train_detector
from implicata.evaluation.gold import read_gold


def trained(tmp_path, rows, header=("text", "label", "target"), **options):
    table = write(tmp_path / "labels.csv", rows, header)
    return train_detector(table, tmp_path / "model", **{"language": "nl"} | options)


def test_the_command_reports_scores_beside_both_baselines(tmp_path, command):
    table = write(tmp_path / "labels.csv", dutch())
    status, out, _ = command("train", "detector", table, "-o", tmp_path / "m", "--language", "nl")
    figures = {line[:23].strip(): line[23:].split() for line in out.splitlines()[3:6]}
    assert status == 0
    assert list(figures) == ["majority", "lexicon from the labels", "light model"]
    assert figures["majority"][:3] == ["180", "0.333", "0.167"]
    assert float(figures["light model"][2]) > 0.95


def test_a_model_folder_is_versioned_and_holds_no_pickle(tmp_path):
    trained(tmp_path, dutch())
    files = {file.name: file for file in (tmp_path / "model").iterdir()}
    assert sorted(files) == ["model.json", "weights.npz", "words.json"]
    with np.load(files["weights.npz"], allow_pickle=False) as arrays:
        assert {array.dtype.name for array in arrays.values()} == {"float32"}
    manifest = json.loads(files["model.json"].read_text())
    files["model.json"].write_text(json.dumps(manifest | {"format": manifest["format"] + 1}))
    with pytest.raises(ImplicataError, match="has format 2 and this version reads format 1"):
        Analyzer(model=tmp_path / "model")


def test_a_damaged_or_absent_model_is_named(tmp_path):
    with pytest.raises(ImplicataError, match="is not a model"):
        Analyzer(model=tmp_path)
    trained(tmp_path, dutch())
    with zipfile.ZipFile(tmp_path / "model" / "weights.npz", "w"):
        pass
    with pytest.raises(ImplicataError, match=r"damaged.*train it again"):
        Analyzer(model=tmp_path / "model")


def test_training_replaces_a_model_and_nothing_else(tmp_path):
    trained(tmp_path, dutch())
    assert trained(tmp_path, dutch(), source="reader").source == "reader"
    with pytest.raises(ImplicataError, match="too few"):
        trained(tmp_path, dutch()[:3])
    assert '"reader"' in (tmp_path / "model" / "model.json").read_text()
    (tmp_path / "model" / "notes.txt").write_text("mine")
    with pytest.raises(ImplicataError, match="holds more than a model"):
        trained(tmp_path, dutch())
    assert sorted(file.name for file in tmp_path.iterdir()) == ["labels.csv", "model"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (dutch()[::20], {}, "there are 9 different texts and training needs 20"),
        (dutch()[:30], {}, "every row is positive"),
        (dutch()[:62], {}, "too few rows are negative: 2"),
        ([*dutch(), ("Smit is er.", "goed", "")], {}, r"csv:182: unknown label 'goed'; write pos"),
        ([*dutch(), ("Smit is er.", "", "")], {}, "csv:182: the label is empty"),
        ([*dutch(), ("Smit is er.", "neutral", "Kok")], {}, "'Kok' is not in the text"),
        (dutch(), {"language": "zz"}, "no tokenizer for the language 'zz'"),
        (dutch(), {"language": "en"}, "seem to be Dutch; add --language nl"),
        (dutch(), {"features": ["rhyme"]}, "unknown features 'rhyme'"),
    ],
)
def test_rows_that_cannot_teach_get_a_cause(tmp_path, rows, options, message):
    with pytest.raises(ImplicataError, match=message):
        trained(tmp_path, rows, **options)
    assert not (tmp_path / "model").exists()


def test_a_table_as_people_save_it_equals_the_listed_form(tmp_path):
    text = "Smits buurman vindt Smit geweldig"
    rows = [(text, " NEG ", "smit", "Yes", "Reader")]
    header = ("Text", "Label", "Target", "Irony", "Source")
    table = write(tmp_path / "a.csv", rows, header, delimiter=";")
    gold = {"source": "reader", "target": [20, 24], "label": "negative", "ironic": True}
    listed = {"text": text, "targets": [{"start": 20, "end": 24}], "gold": [gold]}
    (tmp_path / "b.jsonl").write_text(json.dumps(listed))
    assert read_gold(table) == read_gold(tmp_path / "b.jsonl")


def test_labels_of_two_sources_are_never_pooled(tmp_path):
    rows = [(*row, source) for row in dutch() for source in ("writer", "reader")]
    header = ("text", "label", "target", "source")
    with pytest.raises(ImplicataError, match="choose with --source"):
        trained(tmp_path, rows, header)
    assert sum(trained(tmp_path, rows, header, source="reader").labels.values()) == len(dutch())


def test_the_order_of_rows_does_not_change_the_scores(tmp_path):
    rows = dutch()[::3]
    assert trained(tmp_path, rows).scores[:2] == trained(tmp_path, rows[::-1]).scores[:2]


def test_labels_that_say_nothing_do_not_score_well(tmp_path):
    """Each text stands three times, so a fold that shared texts with another would look good."""
    labels = np.random.default_rng(0).choice(["positive", "negative"], len(dutch()))
    rows = [(text, label) for (text, *_), label in zip(dutch(), labels, strict=True)] * 3
    assert trained(tmp_path, rows).scores[2].macro_f1 < 0.65


def test_a_lexicon_reaches_words_that_the_labels_lack(tmp_path):
    words = {"positive": ("knap", "fijn", "wijs", "dapper"), "negative": ("lui", "vals", "dom")}
    terms = [(word, label) for label in words for word in words[label]]
    terms += [("puik", "+"), ("bar beroerd", "-")]
    lexicon = write(tmp_path / "terms.csv", terms, ("term", "polarity"))
    baseline = trained(tmp_path, dutch(words), lexicon=[lexicon]).scores[1]
    assert (baseline.model, baseline.accuracy) == ("lexicon", 1)
    lexicon.unlink()
    analyzer = Analyzer(model=tmp_path / "model")
    for word, polarity in (("puik", "positive"), ("bar beroerd", "negative")):
        assert asking(analyzer, f"Kok is {word}.", "Kok").attitudes[0].polarity == polarity


def test_affixes_alone_reach_unseen_words(tmp_path):
    stems = ("waarde", "smaak", "kracht", "zin", "succes")
    words = {"positive": [f"{s}vol" for s in stems], "negative": [f"{s}loos" for s in stems]}
    trained(tmp_path, dutch(words), features=["affixes"])
    analyzer = Analyzer(model=tmp_path / "model")
    assert stances(asking(analyzer, "Kok is tactloos.", "Kok")) == [("writer", "negative", "Kok")]
    assert stances(asking(analyzer, "Kok is tactvol.", "Kok")) == [("writer", "positive", "Kok")]


@pytest.mark.parametrize("source", ["writer", "reader"])
def test_conflict_is_a_label_like_the_others(tmp_path, source):
    trained(tmp_path, dutch(DUTCH | {"conflict": TORN}), source=source)
    analysis = asking(Analyzer(model=tmp_path / "model"), "Kok is omstreden.", "Kok")
    assert stances(analysis) == [(source, "conflict", "Kok")]
    assert "learned as a conflict" in str(analysis.attitudes[0].proof)


def test_irony_is_scored_and_shown_in_the_proof(tmp_path):
    praise = [row for row in dutch() if row[1] == "positive"]
    mockery = [(f"Ja hoor, {text[:-1]}, haha", "negative", name, 1) for text, _, name in praise]
    rows = [*((*row, 0) for row in dutch()), *mockery]
    manifest = trained(tmp_path, rows, ("text", "label", "target", "ironic"))
    assert manifest.scores[2].f1["irony"] > 0.9
    analyzer = Analyzer(model=tmp_path / "model")
    (mocking,) = asking(analyzer, "Ja hoor, Kok is geweldig, haha", "Kok").attitudes
    (sincere,) = asking(analyzer, "Kok is geweldig.", "Kok").attitudes
    assert (mocking.polarity, sincere.polarity) == ("negative", "positive")
    assert "ironic" in str(mocking.proof)
    assert "ironic" not in str(sincere.proof)


def test_an_encoder_learns_what_the_light_model_cannot(tmp_path):
    torch = pytest.importorskip("torch", reason="fine-tuning needs the train extra")
    transformers = pytest.importorskip("transformers", reason="fine-tuning needs the train extra")
    from tokenizers import Tokenizer, models, pre_tokenizers

    plain = {label: words[:2] for label, words in (DUTCH | {"conflict": TORN}).items()}
    rows = [(text, label, text[:-1].split()[-1]) for text, label, _ in dutch(plain)]
    words = ["[UNK]", ".", *sorted({word for text, *_ in rows for word in text[:-1].split()})]
    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tiny = tmp_path / "tiny"
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tiny)
    sizes = {"hidden_size": 64, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(tiny)

    # With no lexicon, these features leave the light model blind: all is up to the encoder.
    manifest = trained(tmp_path, rows, encoder=str(tiny), epochs=50, features=["lexicon"])
    light, both = manifest.scores[-2:]
    assert both.accuracy > 0.85 > 0.5 > light.accuracy
    kinds = {file.suffix for file in (tmp_path / "model").iterdir()}
    assert kinds == {".json", ".npz", ".onnx"}
    analyzer = Analyzer(model=tmp_path / "model")
    analysis = asking(analyzer, "Smit is vreselijk omstreden.", "vreselijk", "omstreden")
    assert [attitude.polarity for attitude in analysis.attitudes] == ["negative", "conflict"]
    with pytest.raises(ImplicataError, match="cannot load the encoder"):
        trained(tmp_path, rows, encoder=str(tmp_path))
