"""`implicata reason`: annotations or saved evidence in, attitudes out, with no parser."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Context, Option

from implicata.commands import options
from implicata.commands.sharing import also_takes

if TYPE_CHECKING:
    from implicata.analyzer import Analyzer
    from implicata.engine.outcome import Outcome
    from implicata.engine.proof import Proof
    from implicata.engine.reasoner import Reasoner
    from implicata.saved import Saved

_BATCH = 256


@also_takes(options.analysis, but=["detectors", "lexicon", "model", "aliases", "parser"])
def reason(
    context: Context,
    file: Annotated[Path, Argument(help="Typed facts, or saved evidence (.jsonl, .jsonl.gz).")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write JSON Lines here instead of proofs.")
    ] = None,
    states: Annotated[
        bool, Option("--states", help="List every private state, nested ones included.")
    ] = False,
    ask: Annotated[
        str | None, Option(help='Prove one state, such as "believes(Ana, +, intends(Bo, cut))".')
    ] = None,
    why_not: Annotated[
        str | None, Option(help='Explain an absence, such as "sentiment(writer, -, council)".')
    ] = None,
    lp: Annotated[Path | None, Option(help="Also write the ground problem as an LP file.")] = None,
    psl: Annotated[Path | None, Option(help="Also write it as a PSL model, in JSON.")] = None,
) -> None:
    """Reason from typed facts or saved evidence."""
    import msgspec

    from implicata.analyzer import Analyzer
    from implicata.engine.outcome import NESTED_DEPTH
    from implicata.files import writing
    from implicata.saved import is_saved, read_evidence

    if sum(map(bool, (output, states, ask, why_not))) > 1:
        raise BadParameter("give only one of --output, --states, --ask and --why-not.")
    written = [path.resolve() for path in (file, output, lp, psl) if path]
    if len(set(written)) < len(written):
        raise BadParameter("the input and each output need a file of their own.")
    analyzer = Analyzer(**options.analysis_options(context))
    reasoner, min_score = analyzer.reasoner, context.params["min_score"]
    if not is_saved(file):
        # Typed facts can state nested attitudes outright, so their spaces are always opened.
        reasoner.depth = max(reasoner.depth, NESTED_DEPTH)
    documents = read_evidence(file, reasoner.rules)
    if lp or psl:
        documents = iter(_export(reasoner, list(documents), lp, psl))
    reasoned = _reasoned(reasoner, documents)
    if output:
        with writing(output) as lines:
            for saved, outcome in reasoned:
                row = msgspec.json.encode(_row(analyzer, saved, outcome, min_score))
                print(row.decode(), file=lines)
        return

    from implicata.commands.console import plain_console, print_proofs

    for saved, outcome in reasoned:
        if saved.id is not None:
            plain_console().print(f"Document {saved.id!r}", style="underline")
        if states:
            shown: list[Any] = [f"{state.claim}  {state.score:.2f}" for state in outcome.states()]
        elif ask:
            shown = [outcome.ask(ask) or "That does not follow."]
        elif why_not:
            shown = [_absence(outcome, why_not)]
        elif saved.text:
            shown = [attitude.proof for attitude in analyzer.report(saved, outcome).attitudes]
        else:
            shown = [attitude["proof"] for attitude in _attitudes(outcome, min_score)]
        print_proofs(shown, outcome.truncated)


def _reasoned(reasoner: Reasoner, documents: Iterator[Saved]) -> Iterator[tuple[Saved, Outcome]]:
    while batch := list(islice(documents, _BATCH)):
        yield from zip(batch, reasoner.reason_all(saved.evidence for saved in batch), strict=True)


def _export(
    reasoner: Reasoner, documents: list[Saved], lp: Path | None, psl: Path | None
) -> list[Saved]:
    from implicata.engine.export import ground_problem, lp_file, psl_file
    from implicata.files import writing

    disputes = ground_problem(reasoner, (saved.evidence for saved in documents))
    for path, write in (lp, lp_file), (psl, psl_file):
        if path:
            with writing(path) as file:
                file.write(write(disputes))
    return documents


def _row(analyzer: Analyzer, saved: Saved, outcome: Outcome, min_score: float | None) -> object:
    """With its text, a document gets the row that `analyze` would write."""
    from implicata.results import FORMAT

    if saved.text:
        analysis = analyzer.report(saved, outcome)
        analysis.id, analysis.meta = saved.id, saved.meta
        return analysis
    found = _attitudes(outcome, min_score)
    return {"format": FORMAT, "id": saved.id, "truncated": outcome.truncated, "attitudes": found}


def _attitudes(outcome: Outcome, min_score: float | None) -> list[dict[str, Any]]:
    from implicata.rules.evidence import READER, WRITER

    kept = [c for c in outcome.conclusions if c.strength >= (min_score or 0)]
    kept.sort(key=lambda c: (c.source == READER, c.source != WRITER, c.source, -c.strength))
    return [
        {
            "source": c.source,
            "target": c.target,
            "polarity": c.polarity,
            "score": round(c.strength, 3),
            "basis": c.basis,
            "proof": outcome.proof(c),
        }
        for c in kept
    ]


def _absence(outcome: Outcome, question: str) -> Proof:
    from implicata.rules.facts import parse_fact

    match parse_fact(question, outcome.prover.predicates):
        case ("sentiment", str(source), sign, str(target)):
            return outcome.why_not(source, "positive" if sign > 0 else "negative", target)
    raise BadParameter('write --why-not like "sentiment(writer, -, council)", or with reader.')
