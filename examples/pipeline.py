"""An engineer's job: the component in a spaCy pipeline, then a corpus run that can be resumed."""

import subprocess
import sys
import tempfile
from pathlib import Path

from spacy.tokens import DocBin

import implicata

TEXTS = [
    "Thankfully, the union blocked the plan to close the clinic.",
    "Ines Duarte condemned the governor for neglecting the harbour.",
]


def main() -> None:
    nlp = implicata.load_parser()  # or any English pipeline of your own that has a parser
    nlp.add_pipe("implicata")

    stored = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    for doc in DocBin().from_bytes(stored).get_docs(nlp.vocab):
        print(doc.text)
        for attitude in doc._.implicata.attitudes:
            print(f"  {attitude}  {attitude.score:.2f}")

    # For millions of documents, add --workers 16 or --cluster tcp://scheduler:8786.
    # With --resume, the same command starts a run, goes on with it, or finds it finished.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "news.csv").write_text("\n".join(["text", *(f'"{t}"' for t in TEXTS)]))
        analyze = [sys.executable, "-m", "implicata", "analyze"]
        options = ["news.csv", "-o", "results.jsonl.gz", "--no-proofs", "--resume"]
        subprocess.run([*analyze, *options], cwd=folder, check=True)
        print(*sorted(path.name for path in Path(folder).iterdir()))


if __name__ == "__main__":
    main()
