"""Times the pipeline on one core, beside a bare parse and a RoBERTa-per-target baseline.

    python benchmarks/pipeline.py CORPUS [--only stages --only ratios ...] [--articles 30]

CORPUS is any table with a `text` column. Every third article is used, since the shipped model has
seen none of those in us-politics. The `ratios` part needs the `train` extra for its baseline.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

import msgspec
import typer

from implicata import Analyzer, load_parser
from implicata.admission import MAX_CHARACTERS
from implicata.corpus.reading import read_rows
from implicata.detection import Panel
from implicata.detectors.learned.detector import LearnedDetector
from implicata.detectors.lexical import lexical_detectors
from implicata.detectors.parser import locate_parser, parse
from implicata.detectors.scene import Scene
from implicata.lexicons.lexicon import load_lexicon

HEADLINE = "Sadly, the harbour board failed to protect the dunes."
NAMED = {"PERSON", "ORG", "GPE", "NORP", "LOC", "FAC", "EVENT", "LAW", "PRODUCT", "WORK_OF_ART"}


def timed(work, *arguments, repeat=1):
    """The shortest of `repeat` runs, in seconds, and the result."""
    seconds = []
    for _ in range(repeat):
        start = time.perf_counter()
        result = work(*arguments)
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def python(*arguments):
    """Runs a fresh interpreter, and gives its peak memory in MB."""
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    child = subprocess.Popen([sys.executable, *map(str, arguments)], **quiet)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return usage.ru_maxrss // 1024


def words(texts):
    return sum(len(text.split()) for text in texts)


def warm(nlp, texts, **options):
    analyzer = Analyzer(**options)
    analyzer.nlp = nlp
    list(analyzer.pipe(texts[:3]))
    return lambda texts: [msgspec.json.encode(analysis) for analysis in analyzer.pipe(texts)]


def stages(nlp, texts):
    analyzer, lexical = Analyzer(), lexical_detectors(load_lexicon())
    learned = LearnedDetector(lexical)
    panels = Panel("lexical", lexical, []), Panel("all", [learned], [])
    spent = {}

    def stage(name, work, *arguments):
        seconds, result = timed(work, *arguments)
        spent[name] = spent.get(name, 0) + seconds
        return result

    for number, text in enumerate([texts[0], *texts]):
        (doc,) = stage("parse", parse, nlp, [text])
        for panel in panels:
            scene = stage(f"{panel.name}: mentions, speakers", Scene, doc)
            detection = stage(f"{panel.name}: detectors", panel, scene)
            outcome = stage(f"{panel.name}: logic", analyzer.reasoner.reason, detection.evidence)
            analysis = stage(f"{panel.name}: proofs", analyzer.report, detection, outcome)
            stage(f"{panel.name}: JSON", msgspec.json.encode, analysis)
        if number == 0:
            spent.clear()
    for name, seconds in spent.items():
        print(f"  {name:32}{1e6 * seconds / words(texts):7.1f} ms per 1,000 words")


def roberta_per_target(nlp, texts):
    """Seconds for one fp32 pass over the sentence of each named entity, from a sample of 200."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained("FacebookAI/roberta-base")
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    pairs = [(e.sent.text, e.text) for d in nlp.pipe(texts) for e in d.ents if e.label_ in NAMED]
    sample = pairs[:: max(len(pairs) // 200, 1)]

    @torch.inference_mode()
    def run(pairs):
        for pair in pairs:
            model(**tokenizer(*pair, truncation=True, return_tensors="pt"))

    run(sample[:2])
    return timed(run, sample)[0] * len(pairs) / len(sample)


def ratios(nlp, texts):
    runs = {
        "parse": lambda texts: list(nlp.pipe(texts, batch_size=4)),
        "lexical": warm(nlp, texts, detectors="lexical"),
        "default": warm(nlp, texts),
        "psl": warm(nlp, texts, backend="psl"),
    }
    seconds = {name: timed(run, texts, repeat=2)[0] for name, run in runs.items()}
    seconds["baseline"] = seconds["parse"] + roberta_per_target(nlp, texts)
    for name, spent in seconds.items():
        print(f"  {name:32}{words(texts) / spent:7.0f} words/s")
    for ours, theirs in (("default", "baseline"), ("lexical", "parse"), ("psl", "default")):
        print(f"  {ours + ' against ' + theirs:32}{seconds[theirs] / seconds[ours]:7.2f}")


def start_up(nlp, texts):
    commands = {
        "import implicata": ("-c", "import implicata"),
        "implicata --help": ("-m", "implicata", "--help"),
        "import and load spaCy": ("-c", f"import spacy; spacy.load({str(locate_parser())!r})"),
        "implicata explain": ("-m", "implicata", "explain", HEADLINE),
    }
    for name, arguments in commands.items():
        print(f"  {name:32}{timed(python, *arguments, repeat=4)[0]:7.2f} s")


def analyze_command(texts, *options):
    with tempfile.TemporaryDirectory() as folder:
        given, written = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        given.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return python("-m", "implicata", "analyze", given, "-o", written, *options)


def interfaces(nlp, texts):
    inputs = {"headline": [HEADLINE], "article": texts[3:4], "corpus": texts[:10]}
    print(f"  {'seconds':32}" + "".join(f"{f'{n} ({words(t)})':>16}" for n, t in inputs.items()))
    for detectors, backend in product(("all", "lexical"), ("ilp", "psl", "local")):
        options = {"detectors": detectors, "backend": backend}
        with_component = load_parser()
        with_component.add_pipe("implicata", config=options)
        list(with_component.pipe(texts[:3]))
        flags = [f"--{name}={value}" for name, value in options.items()]
        ways = {
            "API": warm(nlp, texts, **options),
            "spaCy": lambda texts, nlp=with_component: list(nlp.pipe(texts)),
            "command, cold": lambda texts, flags=flags: analyze_command(texts, *flags),
        }
        for name, run in ways.items():
            cells = "".join(f"{timed(run, given)[0]:16.3f}" for given in inputs.values())
            print(f"  {f'{detectors} {backend} {name}':32}{cells}", flush=True)


def long_documents(nlp, texts):
    longest = "\n\n".join(islice(cycle(texts), 1000))[:MAX_CHARACTERS]
    for detectors, size in product(("lexical", "all"), (MAX_CHARACTERS // 10, MAX_CHARACTERS)):
        seconds, memory = timed(analyze_command, [longest[:size]], "--detectors", detectors)
        print(f"  {f'{detectors}, {size:,} characters':32}{seconds:7.1f} s {memory:6} MB")


PARTS = {part.__name__: part for part in (stages, ratios, start_up, interfaces, long_documents)}


def main(corpus: Path, only: list[str] | None = None, articles: int = 30):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    rows = islice(read_rows(corpus, "text"), 0, 3 * articles, 3)
    nlp, texts = load_parser(), [row["text"] for row in rows]
    for name in only or PARTS:
        print(name, flush=True)
        PARTS[name](nlp, texts)


if __name__ == "__main__":
    typer.run(main)
