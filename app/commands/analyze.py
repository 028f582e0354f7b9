"""`implicata analyze`: a corpus to results."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from implicata.commands import options
from implicata.commands.sharing import also_takes

_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


@also_takes(options.analysis)
def analyze(
    context: Context,
    inputs: Annotated[
        list[Path] | None,
        Argument(help="Text, CSV, TSV, Excel, JSON Lines or Parquet files; folders; - for stdin."),
    ] = None,
    output: Annotated[
        Path,
        Option("--output", "-o", help="A .jsonl, .jsonl.gz, .csv or .parquet file; - for stdout."),
    ] = Path("-"),
    text_column: Annotated[str, Option(help="The column to analyse.")] = "text",
    id_column: Annotated[
        str | None, Option(help="The column of ids. Without it: `id`, or else file and row.")
    ] = None,
    title_column: Annotated[
        str | None, Option(help="A column of titles, to analyse at the top of each text.")
    ] = None,
    format: Annotated[
        Literal["text", "lines", "csv", "json", "excel", "parquet"] | None,
        Option(help="The inputs' format, if their names do not say. `lines` is a text a line."),
    ] = None,
    encoding: Annotated[str | None, Option(help="Of inputs that are not UTF-8: cp1252.")] = None,
    ignore: Annotated[
        list[str] | None, Option(help="A regular expression for text to mask. Repeatable.")
    ] = None,
    ignore_paragraphs: Annotated[
        Path | None, Option(help="A file of whole paragraphs to mask, one a line.")
    ] = None,
    no_proofs: Annotated[bool, Option("--no-proofs", help="Leave the proofs out.")] = False,
    save_evidence: Annotated[
        Path | None, Option(help="Also write the evidence here, for `implicata reason`.")
    ] = None,
    workers: Annotated[int, Option(min=1, max=256, help="How many processes analyse.")] = 1,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Analyse on the workers of a Dask scheduler.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with a run that stopped.")] = False,
) -> None:
    """Analyse a corpus: one result for each row, in order."""
    # Numerical libraries read these when they are imported.
    os.environ.update(_ONE_THREAD)

    from implicata.bundle import pack
    from implicata.corpus.documents import Layout
    from implicata.corpus.errors import RunError
    from implicata.corpus.masks import ignore_patterns
    from implicata.corpus.run import Run
    from implicata.corpus.summary import progress_bar, summary
    from implicata.corpus.work import Job
    from implicata.files import is_stream
    from implicata.options import Options

    if not inputs and sys.stdin.isatty():
        raise RunError("there is nothing to analyse; name a file or a folder, or - for stdin")
    chosen = Options.of(**options.analysis_options(context), proofs=not no_proofs)
    patterns = ignore_patterns(ignore or (), ignore_paragraphs)
    job = Job(chosen, pack(chosen), patterns, save_evidence is not None)
    layout = Layout(text_column, id_column, title_column, format, encoding)
    run = Run(job, layout, output, save_evidence, workers, cluster, resume)
    to_file = not is_stream(output)
    try:
        with progress_bar(sys.stderr.isatty() and (to_file or not sys.stdout.isatty())) as progress:
            record = run(inputs or [Path("-")], progress)
    except KeyboardInterrupt:
        if run.partial.exists():
            print("Stopped. To go on, run the same command with --resume.", file=sys.stderr)
        raise
    print(*summary(record, run.record if to_file else None), sep="\n", file=sys.stderr)
    if set(record.totals.statuses) == {"failed"}:
        raise RunError("every row failed; see the reasons above, and check the installation")
