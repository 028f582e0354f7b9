import datetime
import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicata.corpus.documents import Layout, read_documents
from implicata.corpus.inputs import gather
from implicata.corpus.masks import Mask, ignore_patterns
from implicata.corpus.reading import InputError, read_rows
from implicata.rules.evidence import Span

FIRST, SECOND = 'Zoë said "no", twice.\r\nThen she left.', "It rained; nobody came."
QUOTED = '"Zoë said ""no"", twice.\r\nThen she left."'
CLEAN = f"id,text\na,{QUOTED}\nb,{SECOND}\n"
OBJECTS = [{"id": "a", "text": FIRST}, {"id": "b", "text": SECOND}]
LINES = "".join(json.dumps(row) + "\n" for row in OBJECTS)


@pytest.fixture
def read(tmp_path):
    def read(name, content=None, **layout):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(gather([tmp_path / name], [], tmp_path), Layout(**layout)))

    return read


SAVED_AS = {
    "clean.csv": CLEAN,
    "excel.csv": f'\ufeffsep=;\r\nID;Text;\r\na;{QUOTED};\r\n;;\r\nb;"{SECOND}";\r\n\r\n',
    "titled.CSV": f"Press cuttings\nMade by,the desk\n\n{CLEAN}",
    "spaced.csv": f"id, text\na, {QUOTED}\nb, {SECOND}",
    "joined.csv": f"id,text\na,{QUOTED}\nid,text\nb,{SECOND}\n",
    "unicode.txt": f"id\ttext\r\na\t{QUOTED}\r\nb\t{SECOND}\r\n".encode("utf-16"),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": f"\ufeff{LINES}\n  \n",
    "nameless": gzip.compress(LINES.encode()),
    "array.json": json.dumps(OBJECTS, indent=2),
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in OBJECTS),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name):
    found = [(d.id, d.text, d.meta, d.problem) for d in read(name, SAVED_AS[name])]
    assert found == [("a", FIRST, {}, None), ("b", SECOND, {}, None)]


def test_excel_is_read_from_every_sheet_that_has_the_column(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this file"])
    for number, text in enumerate(["It rained.", 1984], 1):
        sheet = book.create_sheet()
        for cells in [], [None, "Cuttings"], [None, "Id", "Text", "Date"]:
            sheet.append(cells)
        sheet.append([None, number, text, datetime.date(2021, 3, number)])
    book.save(tmp_path / "a.xlsx")
    assert [(d.id, d.text, d.meta) for d in read("a.xlsx")] == [
        ("1", "It rained.", {"Date": "2021-03-01"}),
        ("2", "1984", {"Date": "2021-03-02"}),
    ]


def test_parquet_keeps_types_and_targets(read, tmp_path):
    row = {"text": "Ana left.", "targets": [{"start": 0, "end": 3}], "share": float("nan")}
    row["seen"] = datetime.datetime(2021, 3, 1, 9, 30)
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "a.parquet")
    (document,) = read("a.parquet")
    assert (document.id, document.targets) == ("a.parquet:1", [(0, 3)])
    assert document.meta == {"share": None, "seen": "2021-03-01T09:30:00"}


def test_a_folder_gives_each_file_in_order_and_refuses_a_binary_one(read, tmp_path):
    (tmp_path / "news/b").mkdir(parents=True)
    files = {"b/2.txt": b"Call, text, or write.\r\n", "a.md": b"One.", ".hidden": b"No."}
    for name, content in (files | {"c.png": b"\x89PNG\xff"}).items():
        (tmp_path / "news" / name).write_bytes(content)
    assert [(d.id, d.text, bool(d.problem)) for d in read("news")] == [
        ("news/a.md", "One.", False),
        ("news/b/2.txt", "Call, text, or write.\r\n", False),
        ("news/c.png", "", True),
    ]


def test_an_unclosed_quote_costs_one_row(read):
    found = read("a.csv", 'id,text\na,"Never closed\nb,Fine.\nc,"Also, fine."\nd,Too,many\n')
    assert [d.id for d in found] == ["a", "b", "c", "d"]
    assert "a.csv:2: a quotation mark" in found[0].problem
    assert [d.text for d in found if not d.problem] == ["Fine.", "Also, fine."]
    assert "3 cells" in found[3].problem


def test_quotes_in_unquoted_tsv_are_text(read):
    texts = ['"No," she said.', '"It goes on', "Fine."]
    assert [
        d.text for d in read("a.tsv", "\n".join(["text\tn", *(f"{t}\t1" for t in texts)]))
    ] == texts


def test_each_bad_json_line_keeps_its_place(read):
    lines = ['{"text": NaN}', "{oops", "[1]", '{"body": "x"}', '{"text": 5}', "[" * 9999]
    lines += ['{"text": "Hi", "targets": [[0, 9]]}', '{"text": "\\ud83d", "id": 0}']
    found = read("a.jsonl", "\n".join(lines))
    assert [bool(d.problem) for d in found] == [False, *[True] * 6, False]
    assert (found[0].text, found[1].id) == ("", "a.jsonl:2")
    assert (found[-1].id, found[-1].text) == (0, "\ufffd")


def test_another_encoding_is_refused_until_it_is_named(read):
    content = "text\nCafé\nTea\n".encode("cp1252")
    first, second = read("a.csv", content)
    assert "--encoding" in first.problem and not second.problem
    assert read("a.csv", encoding="cp1252")[0].text == "Café"


def test_a_cell_may_be_longer_than_the_csv_default(read):
    assert len(read("a.csv", "text\n" + "x" * 200_000)[0].text) == 200_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,body\n1,Hi\n", "no column 'text'.*'id', 'body'"),
        ("a.csv", "id,type,body\n1,text,Hi\n2,photo,Ho\n", "no column 'text'.*'type'"),
        ("a.csv", "text,text\nHi,Ho\n", "two columns"),
        ("a.jsonl", '{"body": "Hi"}', "no column 'text'.*'body'"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-12], "cannot read it"),
        ("a.xlsx", "not a workbook", "cannot read it"),
        ("a.parquet", "not a table", "cannot read it"),
    ],
    ids=["other", "value", "twice", "json", "cut", "excel", "parquet"],
)
def test_a_file_that_cannot_be_used_is_an_error(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_columns_answer_to_any_spelling(tmp_path):
    (tmp_path / "a.csv").write_text("Body Text;LABEL\nHi;good\n")
    (row,) = read_rows(tmp_path / "a.csv", "body_text", "label")
    assert (row["body_text"], row["label"], row.number) == ("Hi", "good", 1)


def test_a_title_goes_on_top_once_and_moves_the_targets(read):
    content = 'title,text,targets\nNews,Ana left.,"[[0, 3]]"\nNews,"News\n\nBo left.",\n'
    added, present = read("a.csv", content, title_column="title")
    assert (added.text, added.targets, added.body_start) == ("News\n\nAna left.", [(6, 9)], 6)
    assert (present.text, present.body_start) == ("News\n\nBo left.", 0)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("One AD two.", "One two."),
        ("One AD\n\nTwo.", "One\n\nTwo."),
        ("AD\n\nOne.\n\nAD AD\n\nTwo.\nAD", "One.\n\nTwo."),
        ("One.\r\n\r\nSign  up (now)\r\n\r\nTwo. Sign up (now)", "One.\r\n\r\nTwo. Sign up (now)"),
    ],
)
def test_a_mask_leaves_the_text_as_if_written_without_it(tmp_path, text, kept):
    (tmp_path / "ignore.txt").write_text("Sign up (now)\n")
    assert Mask(text, ignore_patterns(["AD"], tmp_path / "ignore.txt")).kept == kept


@given(st.text("ab X\n", min_size=1, max_size=30), st.data())
def test_a_target_keeps_its_offsets_through_any_mask(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    mask = Mask(text, ["X+"], [(start, end)])
    ((first, last),) = mask.targets
    span = mask.restore(Span(mask.kept[first:last], first, last, first))
    assert span == Span(text[start:end], start, end, start)
