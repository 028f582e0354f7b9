"""The manual is true: its examples run and print what it shows, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from implicata import Analysis, Attitude, Proof
from implicata.options import Options
from implicata.results import Entity, Event

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```$")
COMMAND = re.compile(r"(?m)^(\$ )?implicata ((?:.*\\\n)*.*)\n")
NOT_TESTED = "# Not tested: "

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def read(page):
    return page.read_text("utf-8")


def prose(page):
    return BLOCK.sub("", read(page))


def plain(text):
    """Without what varies: scores, the lines of a tree, and where the text is wrapped."""
    return " ".join(re.sub(r"[+-]?\b\d\.\d+", "#", re.sub("[│├└─]", " ", text)).split())


def missing(shown, printed):
    printed = plain(printed)
    parts = (plain(part) for line in shown.splitlines() for part in line.split("..."))
    return [part for part in parts if part not in printed]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_examples_run_and_print_what_is_shown(page, command, capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    names, printed = {}, ""
    for language, file, body in BLOCK.findall(read(page)):
        if body.startswith(NOT_TESTED):
            continue
        if file:
            Path(file).write_text(body, "utf-8")
        elif language == "python":
            exec(compile(body, f"a block of {page.name}", "exec"), names)
            printed = capsys.readouterr().out
        elif language == "output":
            assert not missing(body, printed), printed
        else:
            parts = COMMAND.split(body)
            for prompt, line, shown in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                assert "--cluster" not in line, f"open this block with {NOT_TESTED!r}"
                status, out, error = command(*shlex.split(line.replace("\\\n", ""), comments=True))
                assert status == 0, f"implicata {line}\n{error}"
                assert not (prompt and missing(shown, out + error)), out + error


def test_shown_output_may_differ_in_scores_but_not_in_words():
    printed = 'writer is positive toward\n│   "the pond"  0.71  by a rule'
    assert missing('└── writer is positive toward "the pond"  0.9 ...\n...', printed) == []
    assert missing("writer is negative ... by a rule", printed) == ["writer is negative"]


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    def resolves(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(link)] == []


@each_page
def test_named_source_files_exist(page):
    folders = "app|benchmarks|detectors|engine|examples|lexicons|rules|tests|training"
    paths = re.findall(rf"`(?:python )?((?:{folders})/[\w./-]*)[` ]", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert [
        p.name for p in ROOT.glob("docs/*.md") if f"(docs/{p.name})" not in read(PAGES[0])
    ] == []


def test_the_readme_gives_the_test_command_that_ci_runs():
    (line,) = (line for line in read(PAGES[0]).splitlines() if line.endswith("/pytest"))
    assert line in read(ROOT / ".ci/run").splitlines()


@pytest.mark.parametrize(
    ("struct", "page"),
    [(Options, "api"), *((s, "formats") for s in (Analysis, Attitude, Entity, Event, Proof))],
)
def test_every_option_and_field_is_described(struct, page):
    first_cells = "".join(re.findall(r"(?m)^\|[^|]+", read(ROOT / f"docs/{page}.md")))
    assert [name for name in struct.__struct_fields__ if f"`{name}`" not in first_cells] == []
