"""Who is who across articles: the links made by default, and the user's aliases."""

import pytest
from command_line import run
from hand_built import article, read_csv, save
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from implicata import ImplicataError
from implicata.study.aliases import read_aliases
from implicata.study.articles import Study
from implicata.study.entities import entities

HEADER = "entity,alias,from,until,same\n"


@pytest.fixture
def named(tmp_path):
    """The name that each article's mentions get."""

    def names(*articles, aliases=None):
        table = tmp_path / "aliases.csv"
        table.write_text(HEADER + (aliases or ""), encoding="utf-8")
        built = [article(one) if isinstance(one, str) else one for one in articles]
        study = Study(save(tmp_path / "r.jsonl", *built), aliases=table)
        return [[*one.named.values()] for one in study.articles()]

    return names


def test_forms_of_a_full_name_are_one_person(named):
    found = named("[Bill Okafor]", "[Bill Okafor]", "[William J. Okafor]", "[BILL OKAFOR]")
    assert found == [["Bill Okafor"]] * 4


def test_a_son_a_tower_and_a_namesake_stay_apart(named):
    tower = article("[Okafor Tower]", types={"Okafor Tower": "place"})
    people = ["Tom A. Okafor", "Tom B. Okafor", "Tom A. Okafor Jr.", "Ada Okafor"]
    found = named(*(f"[{name}]" for name in people), tower)
    assert found == [[name] for name in (*people, "Okafor Tower")]


def test_a_bare_surname_goes_to_the_bearer_who_is_far_ahead(named):
    assert named(*["[Tom Brandt]"] * 4, "[Mary Brandt]", "[Brandt]")[-1] == ["Tom Brandt"]


def test_a_shared_surname_is_settled_only_by_its_title(named):
    found = named("[Tom Brandt]", "[Mary Brandt]", "[Brandt]", "[Mrs. Brandt~Brandt] [she~Brandt]")
    assert found[2:] == [["Brandt (unclear)"], ["Mary Brandt"] * 2]


def test_a_wife_is_not_her_husband_even_by_alias(named):
    found = named("[Tom Brandt]", "[Mrs. Brandt~Brandt]", aliases="Tom Brandt,Brandt\n")
    assert found[1] == ["Brandt (unclear)"]


def test_a_country_is_not_the_person_of_that_name(named):
    country = article("[Jordan]", types={"Jordan": "place"})
    assert named("[Tom Jordan]", "[Jordan]", country)[1:] == [["Tom Jordan"], ["Jordan"]]


def test_a_person_who_is_often_tagged_as_a_place_keeps_the_surname(named):
    mistagged = [article("[Ada Okafor]", types={"Ada Okafor": "place"})] * 3
    assert named(*mistagged, "[Ada Okafor]", "[Okafor]")[-1] == ["Ada Okafor"]


def test_knowledge_base_ids_outrank_names(named):
    def linked(name, kb_id):
        one = article(f"[{name}]")
        return replace(one, entities=[replace(one.entities[0], kb_id=kb_id)])

    found = named(linked("Tom Brandt", "Q1"), linked("Tommy", "Q1"), linked("Tom Brandt", "Q2"))
    assert found == [["Tom Brandt (Q1)"], ["Tom Brandt (Q1)"], ["Tom Brandt (Q2)"]]


def test_a_role_goes_to_whoever_held_it_that_day(named):
    table = "Ada Okafor,the mayor,2019,2021-06-01\nTom Brandt,the mayor,1 June 2021,\n"
    days = ("2018-12-31", "2019-01-01", "2021-05-31", "2021-06-01", "")
    found = named(*(article("[The mayor~]", date=day) for day in days), aliases=table)
    assert found == [[], ["Ada Okafor"], ["Ada Okafor"], ["Tom Brandt"], []]


def test_an_alias_leaves_alone_what_only_looks_like_it(named):
    texts = "[the mayor~] of Lyon", "[the mayor~Jo Lind]", "ran for [mayor~]", "[the bill~]"
    found = named(*texts, "[Bill]", aliases="Bill Okafor,the mayor; Bill\n")
    assert found == [[], ["Jo Lind"], [], [], ["Bill Okafor"]]


def test_an_alias_renames_every_form_of_a_name(named):
    found = named("[Ada Okafor]", "[Ada N. Okafor]", "[Okafor]", aliases="The Chair,Ada Okafor\n")
    assert found == [["The Chair"]] * 3


def test_not_the_same_undoes_a_link_and_a_wrong_mention(named):
    table = "Tom Brandt,Brandt,,,no\nTom Brandt,Brandt Hall,,,not the same\n"
    hall = "[Tom Brandt] left [Brandt~Tom Brandt] Hall. [Brandt~Tom Brandt] ran."
    assert named(hall, "[Brandt]", aliases=table) == [["Tom Brandt"] * 2, ["Brandt (unclear)"]]


def test_devanagari_names_keep_their_vowel_signs(named):
    found = named("[सीता राई]", "[सिता राई]", "[दिदी~]", aliases="सीता राई,दिदी\n")
    assert found == [["सीता राई"], ["सिता राई"], ["सीता राई"]]


@pytest.mark.parametrize(
    "saved",
    [
        "entity\talias\tfrom\nAda Okafor\tthe mayor\t2019-03-25\n",
        "\ufeffWho is who\r\n\r\n Entity ;ALIAS;Start date\r\n;;\r\n"
        "Ada Okafor;the mayor;25.03.2019\r\n",
        'alias,entity,since,remarks\n# ours\n"the mayor",Ada Okafor,"March 25, 2019",elected\n',
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, saved):
    (path := tmp_path / "aliases.csv").write_text(saved, encoding="utf-8", newline="")
    [row] = read_aliases(path).rows
    assert (row.entity, row.alias, str(row.first)) == ("Ada Okafor", "the mayor", "2019-03-25")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Ada,boss,01/02/2020", r"csv:2: .*may be 2020-01-02 or 2020-02-01.*--date-order"),
        ("Ada,boss,spring", r"csv:2: 'spring' is not a date"),
        ("Ada,boss,2021,2020", r"csv:2: .*swap the dates"),
        ("Ada,boss,,,perhaps", r"csv:2: 'perhaps'"),
        ("Ada,boss\n,chief", r"csv:3: the entity is empty"),
        ("Ada,boss,2019,2021\nTom,Boss,2020", r"csv:3: .*csv:2 .*do not overlap"),
        ("Ada,boss\nAda,boss,,,no", r"csv:2: .*csv:3 .*is not"),
        ("Ada,boss\nAda Okafor,Ada", r"csv:2: .*write 'Ada Okafor'"),
    ],
)
def test_a_faulty_alias_is_located(tmp_path, rows, message):
    (path := tmp_path / "aliases.csv").write_text(HEADER + rows)
    with pytest.raises(ImplicataError, match=message):
        read_aliases(path)


CELLS = st.sampled_from(["", "Ada", "the", ".", "2020", "1/2/3", "0000-W01", "no", '"']) | st.text()


@given(st.lists(st.lists(CELLS, max_size=6), max_size=5))
def test_any_table_gives_aliases_or_a_message(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text(HEADER + "\n".join(map(",".join, rows)), encoding="utf-8")
    try:
        assert all(row.entity for row in read_aliases(path).rows)
    except ImplicataError as error:
        assert "fuzzed.csv" in str(error)


def test_the_draft_asks_what_is_open_and_changes_nothing_until_edited(tmp_path):
    texts = "[Ada Okafor]", "[Okafor]", "[Tom Brandt] [Mary Brandt]", "[Brandt] met [the mayor~]"
    results, draft = save(tmp_path / "r.jsonl", *map(article, texts)), tmp_path / "draft.csv"
    assert run("entities", results, "--draft", draft)[0] == 0
    assert {(row["entity"], row["alias"], row["same"]) for row in read_csv(draft)} == {
        ("Ada Okafor", "Okafor", "yes"),
        ("Tom Brandt", "Brandt", "?"),
        ("Mary Brandt", "Brandt", "?"),
        ("", "the mayor", "?"),
    }
    assert entities(Study(results, aliases=draft)).profiles == entities(Study(results)).profiles
    assert "may hold your edits" in run("entities", results, "--draft", draft)[2]


def test_an_unclear_or_unknown_name_gets_a_message(tmp_path):
    texts = "[Tom Brandt] [Mary Brandt]", "[Brandt]"
    results = save(tmp_path / "r.jsonl", *map(article, texts))
    assert "'Mary Brandt', 'Tom Brandt'" in run("trend", results, "-e", "brandt")[2]
    assert "try 'Tom Brandt'" in run("trend", results, "-e", "Tom Brant")[2]
    assert "not counted, in 1 of" in run("trend", results, "-e", "Tom Brandt")[2]
