import csv
import dataclasses
import gzip
import hashlib
import io
import json
import multiprocessing
import os
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future
from types import SimpleNamespace

import msgspec
import pyarrow.parquet as pq
import pytest

from implicata import ImplicataError
from implicata.bundle import pack
from implicata.corpus.documents import Document, Layout
from implicata.corpus.ledger import Ledger
from implicata.corpus.pools import in_order
from implicata.corpus.run import Run
from implicata.corpus.work import Job, work
from implicata.options import Options

JOB = Job(Options(detectors="lexical"), {})
ROWS = 60
PRAISE = "Marta Okafor praised the mayor."


@pytest.fixture(autouse=True)
def small_batches_and_one_parser(monkeypatch, nlp, tmp_path):
    monkeypatch.setattr("implicata.batching._TEXTS", 3)
    monkeypatch.setattr("implicata.analyzer.load_parser", lambda name: nlp)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def analyze(command):
    def analyze(*words, status=0):
        code, out, err = command("analyze", "--detectors=lexical", *words)
        assert code == status, err
        return SimpleNamespace(out=out, err=err)

    return analyze


@pytest.fixture
def corpus(tmp_path):
    verbs = ["praised", "condemned", "thanked", "met"]
    rows = [{"text": f"Lena {verbs[n % 4]} the council on day {n}."} for n in range(ROWS)]
    return [write(tmp_path / "in.jsonl", *rows)]


@pytest.fixture
def run(tmp_path):
    return Run(JOB, Layout(), tmp_path / "out.jsonl.gz")


@pytest.fixture
def unbroken(corpus, tmp_path):
    Run(JOB, Layout(), tmp_path / "whole.jsonl.gz")(corpus, quiet)
    return (tmp_path / "whole.jsonl.gz").read_bytes()


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def quiet(done, total):
    pass


def after(rows, action):
    return lambda done, total: action() if done == rows else None


def interrupt():
    raise KeyboardInterrupt


def resumed(run, corpus):
    seen = []
    dataclasses.replace(run, resume=True)(corpus, lambda done, total: seen.append(done))
    assert 0 < seen[0] < ROWS and not run.partial.exists()
    return run.output.read_bytes()


def test_every_row_is_accounted_for_and_repeats_are_named(analyze, tmp_path):
    texts = [f"{opening}\n\nSign up today." for opening in ("One.", "Two.", "Six.", "One.")]
    write(tmp_path / "in.jsonl", *({"text": t, "outlet": "Bugle"} for t in [*texts, 7, None]))
    told = analyze("in.jsonl", "-o", "out.jsonl").err
    results = lines(tmp_path / "out.jsonl")
    assert [row["status"] for row in results] == [*["ok"] * 4, "refused", "ok"]
    assert (results[4]["id"], results[4]["meta"]) == ("in.jsonl:5", {"outlet": "Bugle"})
    assert "6 rows: 5 ok, 1 refused, 0 failed" in told
    assert "in.jsonl:1 = in.jsonl:4" in told and "in 3 texts: Sign up today." in told
    record = json.loads((tmp_path / "out.jsonl.run.json").read_text())
    for name, digest in record["plan"]["inputs"] + record["outputs"]:
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() == digest


def test_standard_input_goes_to_standard_output(analyze, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PRAISE.encode())))
    result = json.loads(analyze("-", "--no-proofs").out)
    assert result["id"] == "stdin"
    assert {attitude["proof"] for attitude in result["attitudes"]} == {None}


def test_masked_text_changes_nothing_but_offsets(analyze, tmp_path):
    noisy = "[Shame on the governor]\n\n😀 Marta [Crooks rob bank] Okafor praised the mayor."
    write(tmp_path / "in.jsonl", {"text": f"😀 {PRAISE}"}, {"text": noisy})
    analyze("in.jsonl", "-o", "out.jsonl", "--ignore", r"\[.*?\]", "--save-evidence", "ev.jsonl")
    clean, masked = lines(tmp_path / "out.jsonl")
    assert masked["text"] == noisy and len(masked["masked"]) == 2
    assert (
        [a["score"] for a in masked["attitudes"]] == [a["score"] for a in clean["attitudes"]] != []
    )
    saved = lines(tmp_path / "ev.jsonl")[1]["evidence"]["spans"].values()
    for span in [*masked["mentions"], *(a["target"] for a in masked["attitudes"]), *saved]:
        assert noisy[span["start"] : span["end"]] == span["text"]


def test_flat_outputs_agree_and_hold_no_formula(analyze, tmp_path):
    write(tmp_path / "in.jsonl", {"id": "=1+1", "text": PRAISE, "n": "@SUM(A1)"}, {"text": ""})
    analyze("in.jsonl", "-o", "out.csv")
    analyze("in.jsonl", "-o", "out.parquet")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    typed = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (table[0]["id"], table[0]["meta.n"], typed[0]["id"]) == ("'=1+1", "'@SUM(A1)", "=1+1")
    assert [row["target"] for row in table] == [row["target"] or "" for row in typed]
    assert ("Marta Okafor", "positive") in [(row["source"], row["polarity"]) for row in table]
    assert (table[-1]["id"], table[-1]["polarity"]) == ("in.jsonl:2", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.csv"], "absent.csv"),
        (["in.jsonl", "--text-column", "body"], "no column 'body'"),
        (["in.jsonl", "--ignore", "("], "no regular expression"),
        (["in.jsonl", "--encoding", "runic"], "no encoding"),
        (["in.jsonl", "--rules", "absent.rules"], "absent.rules"),
        (["in.jsonl", "--save-evidence", "in.jsonl"], "both read and written"),
        (["empty.jsonl"], "no rows"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_old_output(analyze, corpus, tmp_path, words, cause):
    write(tmp_path / "empty.jsonl")
    (tmp_path / "out.jsonl").write_text("old")
    told = analyze(*words, "-o", "out.jsonl", status=1).err
    assert cause in told and told.count("\n") == 1
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert sorted(os.listdir()) == ["empty.jsonl", "in.jsonl", "out.jsonl"]  # noqa: PTH208


def test_resume_after_ctrl_c_gives_the_same_bytes(run, corpus, unbroken):
    run.output.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        run(corpus, after(9, interrupt))
    assert run.output.read_text() == "old"
    with pytest.raises(ImplicataError, match="add --resume"):
        run(corpus, quiet)
    assert resumed(run, corpus) == unbroken
    assert dataclasses.replace(run, resume=True)(corpus, after(0, interrupt)).totals.attitudes


def test_resume_after_a_full_disk_gives_the_same_bytes(run, corpus, unbroken):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    fill = after(9, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1])))
    try:
        with pytest.raises(ImplicataError, match="free some space"):
            run(corpus, fill)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert resumed(run, corpus) == unbroken


def test_resume_refuses_changed_options_and_inputs(run, corpus):
    with pytest.raises(KeyboardInterrupt):
        run(corpus, after(3, interrupt))
    stricter = Job(Options(detectors="lexical", min_score=0.9), {})
    with pytest.raises(ImplicataError, match="option min_score"):
        dataclasses.replace(run, job=stricter, resume=True)(corpus, quiet)
    write(corpus[0], {"text": PRAISE})
    with pytest.raises(ImplicataError, match=r"input in\.jsonl"):
        dataclasses.replace(run, resume=True)(corpus, quiet)


def test_two_runs_cannot_share_an_output(run, corpus):
    other = Ledger(run.partial)
    with pytest.raises(ImplicataError, match="in use by another run"):
        run(corpus, quiet)
    other.close(keep=False)


KILLED = """
import os, pathlib
from implicata import batching
from implicata.corpus.run import Job, Layout, Run
from implicata.options import Options
batching._TEXTS = 3
run = Run(Job(Options(detectors="lexical"), {}), Layout(), pathlib.Path("out.jsonl.gz"), workers=2)
run([pathlib.Path("in.jsonl")], lambda done, total: done == 9 and os.kill(os.getpid(), 9))
"""


def test_resume_after_kill_9_gives_the_same_bytes_and_no_worker_lingers(run, corpus, unbroken):
    # The workers hold the pipes, so this returns only when they have ended too.
    ended = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=300)
    assert ended.returncode == -signal.SIGKILL, ended.stderr
    assert resumed(run, corpus) == unbroken


def test_a_dead_worker_is_replaced(run, corpus, unbroken):
    earlier = set(multiprocessing.active_children())
    kill = after(3, lambda: (set(multiprocessing.active_children()) - earlier).pop().kill())
    dataclasses.replace(run, workers=2)(corpus, kill)
    assert run.output.read_bytes() == unbroken


class PoisonedPool:
    died = ChildProcessError

    def size(self):
        return 1

    def submit(self, batch):
        future = Future()
        if any(document.text == "poison" for document in batch):
            future.set_exception(self.died())
        else:
            future.set_result(work(msgspec.msgpack.encode(JOB), batch))
        return future

    def close(self, finished):
        pass


def test_a_text_that_kills_every_worker_fails_alone():
    documents = [Document(n, "poison" if n == 2 else PRAISE) for n in range(6)]
    done = in_order(PoisonedPool(), [documents[:4], documents[4:]])
    rows = map(json.loads, b"".join(gzip.decompress(d.results) for d in done).splitlines())
    assert [(row["id"], row["status"]) for row in rows] == [
        (n, "failed" if n == 2 else "ok") for n in range(6)
    ]


def test_a_cluster_gives_the_same_bytes_without_the_users_files(run, corpus, tmp_path):
    from distributed import LocalCluster

    lexicon = tmp_path / "mine.csv"
    lexicon.write_text("term,pos,polarity,frame\nmeet,verb,-,feels\n")
    options = Options(detectors="lexical", lexicon=(str(lexicon),))
    run = dataclasses.replace(run, job=Job(options, pack(options)))
    run(corpus, quiet)
    expected = run.output.read_bytes()
    assert b"negative" in gzip.decompress(expected).splitlines()[3]
    lexicon.unlink()
    run.output.unlink()
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        kill = after(3, lambda: os.kill(cluster.workers[0].pid, signal.SIGKILL))
        dataclasses.replace(run, cluster=cluster.scheduler_address)(corpus, kill)
    assert run.output.read_bytes() == expected


def test_an_absent_scheduler_gets_one_line(analyze, corpus):
    import dask

    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        told = analyze("in.jsonl", "-o", "out.jsonl", "--cluster", address, status=1).err
    assert "no Dask scheduler answers" in told and told.count("\n") == 1
