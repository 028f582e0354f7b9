"""The numbers of trend and network, and that show gives the mentions behind them."""

import json
from random import Random
from statistics import fmean
from xml.etree import ElementTree

import msgspec
import networkx as nx
import pytest
from command_line import run
from hand_built import article, read_csv, save

from implicata import Analysis, ImplicataError
from implicata.study.articles import Study
from implicata.study.dates import read_date
from implicata.study.records import without_spans
from implicata.study.statistic import Tally, interval
from implicata.study.trend import trend

ADA, TOM = "Ada Okafor", "Tom Brandt"
LONG = f"[{TOM}] mocked [{ADA}]. [She~{ADA}] sat. Then Dr. Lind saw [her~{ADA}]. [She~{ADA}] won."
CORPUS = (
    article(
        LONG, "reader - 1", "0 - 1", "reader ± 3", "writer + 4", date="2020-01-05", side="Left"
    ),
    article(f"We admire [{ADA}].", "reader + 0 0.6", date="2020-03-31", side="left "),
    article(
        f"[{ADA}] hails [{TOM}] and [her~{ADA}].", "0 + 1", "0 + 2", date="2020-07-01", side="right"
    ),
)


@pytest.fixture
def results(tmp_path):
    return save(tmp_path / "results.jsonl", *CORPUS)


def table(command, results, *options):
    output = results.with_name("out.csv")
    status, _, errors = run(command, results, *options, "-o", output)
    assert status == 0, errors
    return read_csv(output)


def columns(rows, names):
    return [" ".join(row[name] or "_" for name in names.split()) for row in rows]


def test_articles_are_averaged_first_with_neutral_mentions_in_the_denominator(results):
    rows = table("trend", results, "-e", ADA, "--period", "quarter")
    assert columns(rows, "period articles positive negative conflict neutral net flag") == [
        "2020-Q1 2 1 1 1 2 0.375 thin",
        "2020-Q2 0 0 0 0 0 _ empty",
        "2020-Q3 1 0 0 0 2 0.0 thin",
    ]
    assert columns(rows, "low high") == ["-0.25 1.0", "_ _", "_ _"]


def test_the_kinds_of_source_are_never_pooled(results):
    sources = "--source=reader", "--source=writer", "--source=entity"
    rows = table("trend", results, "-e", ADA, "--period", "all", *sources)
    assert columns(rows, "source positive negative") == ["reader 1 1", "writer 1 0", "entity 0 1"]


def test_several_holders_count_once_for_a_mention(tmp_path):
    one = article(f"[Jo] and [Al] scold, [Vi] hails [{ADA}].", "0 - 3", "1 - 3", "2 + 3")
    results = save(tmp_path / "r.jsonl", one)
    counts = "mentions negative conflict"
    assert columns(table("trend", results, "-e", ADA, "--source", "entity"), counts) == ["1 0 1"]
    assert columns(table("trend", results, "-e", ADA, "--holder", "Jo"), counts) == ["1 1 0"]


def test_repeated_content_raises_the_counts_and_not_the_mean(tmp_path):
    rows = table("trend", save(tmp_path / "r.jsonl", *CORPUS * 4), "-e", ADA, "--period", "all")
    assert columns(rows, "articles mentions net flag") == ["12 28 0.25 _"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--by SIDE", ["2 0.375", "1 0.0"]),
        ("--where side=left", ["2 0.375"]),
        ("--where side!=left", ["1 0.0"]),
        ("--where side=left --where side=right", ["3 0.25"]),
        ("--since 2020-03 --until 2020-Q2", ["1 1.0"]),
        ("--during 2020-W01", ["1 -0.25"]),
        ("--where side=left --min-score 0.7", ["2 -0.125"]),
    ],
)
def test_groups_and_filters(results, options, expected):
    rows = table("trend", results, "-e", ADA, "--period", "all", *options.split())
    assert columns(rows, "articles net") == expected


def test_the_interval_is_seeded_and_matches_a_plain_bootstrap():
    draw = Random(1)
    tallies = [Tally(draw.randrange(3), draw.randrange(4), 0, 3) for _ in range(60)]
    nets = [tally.net for tally in tallies]
    means = sorted(fmean(draw.choices(nets, k=60)) for _ in range(4000))
    assert interval(tallies, 0) == pytest.approx((means[100], means[-100]), abs=0.01)
    assert interval(tallies, 0) == interval(tallies[::-1], 0) != interval(tallies, 1)


@pytest.mark.parametrize(
    "written",
    [
        *("2020-03-25", "2020-03-25T23:30:00-05:00", "2020/3/25 9:05", "25/03/2020", "3/25/20"),
        *("25.03.2020", "25-Mar-20", "March 25th, 2020", "Wed Mar 25 20:19:24 +0000 2020"),
        *(20200325, 43915, 1585130400, 1585130400000, "२०२०-०३-२५"),
    ],
)
def test_a_date_is_read_however_it_is_written(written):
    assert [*map(str, read_date(written, ""))] == ["2020-03-25"] * 2


def dated(tmp_path, *dates):
    return save(tmp_path / "r.jsonl", *(article(f"[{ADA}]", Published=date) for date in dates))


def months(results, **options):
    cells = trend(Study(results, **options), [ADA], period="month").cells()
    return [cell.period for cell in cells if cell.articles]


def test_an_ambiguous_date_gets_a_message_and_not_a_guess(tmp_path):
    results = dated(tmp_path, "03/03/2020", "01/02/2020")
    with pytest.raises(ImplicataError, match=r"r.jsonl:2: .*'01/02/2020'.*--date-order dmy or mdy"):
        months(results)
    assert months(results, date_order="mdy") == ["2020-01", "2020-03"]


def test_other_dates_of_the_file_settle_the_order_unless_they_disagree(tmp_path):
    assert months(dated(tmp_path, "01/02/2020", "25/03/2020")) == ["2020-02", "2020-03"]
    with pytest.raises(ImplicataError, match="may be"):
        months(dated(tmp_path, "01/02/2020", "25/03/2020", "03/25/2020"))


def test_articles_without_a_usable_date_get_a_row_of_their_own(tmp_path):
    results = dated(tmp_path, "March 2020", None, "soon", "2020")
    rows = table("trend", results, "-e", ADA, "--period", "month")
    assert columns(rows, "period articles") == ["2020-03 1", "undated 3"]
    assert "'soon' at r.jsonl:3" in run("trend", results, "-e", ADA)[2]


def test_the_first_reading_cuts_the_spans_out_of_a_row_as_analyze_writes_it():
    line = without_spans(msgspec.json.encode(CORPUS[0]))
    bare = msgspec.structs.replace(CORPUS[0], mentions=[], attitudes=[])
    assert msgspec.json.decode(line, type=Analysis) == bare


def test_a_field_that_imitates_a_result_is_only_a_field(tmp_path):
    earlier = msgspec.to_builtins(CORPUS[2])
    results = save(tmp_path / "r.jsonl", article(f"[{ADA}] won.", "reader + 0", earlier=earlier))
    assert columns(table("entities", results), "entity articles") == [f"{ADA} 1"]


def test_results_with_only_the_writers_attitudes_are_counted_by_default(tmp_path):
    results = save(tmp_path / "r.jsonl", article(f"We admire [{ADA}].", "writer + 0"))
    assert columns(table("trend", results, "-e", ADA), "source net") == ["writer 1.0"]
    assert columns(table("show", results), "holder polarity") == ["writer positive"]


def test_files_may_be_several_compressed_or_rewritten_and_hold_refused_rows(tmp_path):
    packed = save(tmp_path / "a.jsonl.gz", CORPUS[0], Analysis(status="refused"))
    rewritten = tmp_path / "b.jsonl"
    rewritten.write_text(json.dumps(msgspec.to_builtins(CORPUS[1]), sort_keys=True) + "\r\n\r\n")
    study = Study([packed, rewritten, packed])
    [cell] = trend(study, [ADA], period="all").cells()
    assert (cell.articles, cell.net) == (2, 0.375)
    assert "1 refused" in study.notes["status"]


def test_fields_named_like_those_of_a_result_do_no_harm(tmp_path):
    one = article(f"[{ADA}]", side="left", mentions=["a"], entities=["b"], events=["c", "d"])
    rows = table("trend", save(tmp_path / "r.jsonl", one), "-e", ADA, "--by", "events")
    assert columns(rows, "events articles") == ["c 1", "d 1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by party", "no field 'party'; name one of 'date', 'side'"),
        ("--where side=centre", "no article has side 'centre'; name one of 'Left', 'right'"),
        ("--where side", "write FIELD=VALUE"),
        ("--since someday", "--since: 'someday' is not a date"),
        ("--since 2031", "no article fits since 2031"),
        ("--source all", "not one of reader, writer, entity"),
        ("--source reader --holder Brandt", "--holder is someone in the text"),
        ("-o results.jsonl", "must end in .csv"),
    ],
)
def test_a_faulty_question_gets_one_line(results, options, message):
    status, _, errors = run("trend", results, "-e", ADA, *options.split())
    assert status and message in errors and errors.count("\n") == 1


def test_what_is_not_results_is_located(tmp_path, results):
    (corpus := tmp_path / "news.jsonl").write_text('{"text": "Hello."}\n')
    assert "news.jsonl:1: not a result" in run("entities", corpus)[2]
    results.write_bytes(results.read_bytes()[:-90])
    assert "results.jsonl:3: not a result" in run("network", results)[2]


def test_the_chart_leaves_a_gap_and_tells_series_apart_without_colour(tmp_path, results):
    chart = tmp_path / "chart.svg"
    run("trend", results, "-e", ADA, "--by", "side", "--period", "month", "--chart", chart)
    points = ElementTree.parse(chart).findall(".//*[@class='point']")
    assert [point[0].text.partition(":")[0] for point in points] == [
        *("Left, 2020-01", "Left, 2020-03", "right, 2020-07")
    ]
    assert points[0][1].get("d") == points[1][1].get("d") != points[2][1].get("d")
    assert not any("L" in path.get("d", "") for path in ElementTree.parse(chart).iter())


def test_the_network_holds_only_people_in_the_text_and_no_loops(tmp_path, results):
    rows = table("network", results, "-o", tmp_path / "n.graphml")
    assert columns(rows, "holder target articles stance") == [
        f"{ADA} {TOM} 1 for",
        f"{TOM} {ADA} 1 against",
    ]
    graph = nx.read_graphml(tmp_path / "n.graphml")
    assert (graph[TOM][ADA]["negative"], graph.nodes[TOM]["type"]) == (1, "person")


def test_markup_in_a_name_stays_text_in_graphml(tmp_path):
    results = save(tmp_path / "r.jsonl", article('[<b>"A" & B] hit [सीता राई].', "0 - 1"))
    run("network", results, "-o", tmp_path / "n.graphml")
    assert [*nx.read_graphml(tmp_path / "n.graphml").edges] == [('<b>"A" & B', "सीता राई")]


def test_show_prints_the_sentences_proofs_and_number_of_a_cell(results):
    _, shown, _ = run("show", results, "-e", ADA, "--during", "2020-Q1", "--where", "side=left")
    assert f"\n{TOM} mocked [[{ADA}]].\n" in shown
    assert "\nThen Dr. Lind saw [[her]].\n" in shown
    assert "some-rule: Why it follows." in shown
    assert "net +0.375, 2 articles; 1 positive, 1 negative, 1 conflict, 2 neutral" in shown


def test_a_sample_is_seeded(tmp_path):
    many = (article(f"[{ADA}]", "reader - 0", id=n) for n in range(50))
    results = save(tmp_path / "r.jsonl", *many)
    draws = [columns(table("show", results, "--sample", 5, "--seed", n), "id") for n in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2] and len({*draws[0]}) == 5


def test_a_description_can_be_followed_and_so_can_devanagari(tmp_path):
    nepali = article(
        "पानी पर्यो। [सीता राई]लाई सबैले मन पराए। [प्रहरी~] आयो।", "writer + 0", "writer - 1"
    )
    results = save(tmp_path / "r.jsonl", nepali)
    rows = table("show", results, "-e", "सीता राई", "-e", "प्रहरी", "--source", "writer")
    assert columns(rows, "label sentence") == [
        "positive सीता राईलाई सबैले मन पराए।",
        "negative प्रहरी आयो।",
    ]


@pytest.mark.parametrize("command", ["entities", "network", "show", "trend"])
def test_formulas_and_control_codes_stay_text(tmp_path, command):
    one = article("[=1+1] \x1b]0;x\x07 hit [@Jo\x1b].", "0 - 1", "reader - 0", id="=2", side="+A1")
    results = save(tmp_path / "r.jsonl", one)
    options = ["-e", "=1+1", "--by", "side"] if command == "trend" else []
    cells = [cell for row in table(command, results, *options) for cell in row.values()]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "+", "@")) for cell in cells)
    assert "\x1b" not in run(command, results, *options)[1]
