import pytest
from spacy.tokens import Doc, Span
from test_mentions import phrase, read, word

from implicata.detectors.scene import Entity, Scene


def entity(scene, text, nth=-1):
    return [m.entity for m in scene.mentions.values() if phrase(scene, m) == text][nth]


COUPLE = "Paul Rook spoke first. Helen Rook listened. Mrs. Rook then left, but Mr. Rook stayed."
TYCOON = "Paul Rook owns Rook Tower. Rook praised his daughter, Helen Rook. Later Rook resigned."
OFFICES = "Senator Helen Duarte met Governor Paul Rook. The senator thanked him."


@pytest.mark.parametrize(
    ("text", "later", "earlier"),
    [
        (COUPLE, "Mrs. Rook", "Helen Rook"),
        (COUPLE, "Mr. Rook", "Paul Rook"),
        (TYCOON, "Rook", "Paul Rook"),
        (TYCOON, "his daughter", "Helen Rook"),
        (OFFICES, "The senator", "Senator Helen Duarte"),
        (OFFICES, "him", "Governor Paul Rook"),
        ("William Rook won. Voters like Bill Rook.", "Bill Rook", "William Rook"),
        ("Acme Holdings sold the mine. The firm needs cash.", "The firm", "Acme Holdings"),
        (
            "The World Trade Organization met. We wrote to the WTO.",
            "the WTO",
            "The World Trade Organization",
        ),
        ("Paul Rook, the mayor, cut taxes. Voters love the mayor.", "the mayor", "Paul Rook"),
        ("They drained a marsh. We miss the marsh.", "the marsh", "a marsh"),
        ("The council sold the park. It needed money.", "It", "The council"),
        ("The tenants sued the landlord. They won.", "They", "The tenants"),
        ("Before she left, Helen Duarte thanked Paul Rook.", "she", "Helen Duarte"),
        ("Paul Rook blamed himself.", "himself", "Paul Rook"),
        ('"I regret the vote," Paul Rook said.', "I", "Paul Rook"),
        (
            'Paul Rook spoke. "Tom Lane lied. It hurt. It still does. No more," he said.',
            "he",
            "Paul Rook",
        ),
    ],
)
def test_mentions_of_one_thing_share_an_entity(nlp, text, later, earlier):
    scene = read(nlp, text)
    assert entity(scene, later) == entity(scene, earlier, 0)


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        (COUPLE, "Paul Rook", "Helen Rook"),
        (TYCOON, "Rook Tower", "Paul Rook"),
        ("Paul Rook hired Paul Rook Jr. last year.", "Paul Rook Jr.", "Paul Rook"),
        ("President Rook is away. His wife, Helen Rook, spoke.", "Helen Rook", "President Rook"),
        ("First lady Helen Rook joined President Rook.", "President Rook", "Helen Rook"),
        ("Paul Rook praised him.", "him", "Paul Rook"),
        ('"He is a liar," said Paul Rook.', "He", "Paul Rook"),
        ("The old bridge fell. The new bridge stands.", "The new bridge", "The old bridge"),
        ("A farmer sued. A farmer paid.", "A farmer", None),
        (
            "Vice President Paul Rook spoke. The president left.",
            "The president",
            "Vice President Paul Rook",
        ),
    ],
)
def test_lookalikes_stay_apart(nlp, text, one, other):
    scene = read(nlp, text)
    assert entity(scene, one) != entity(scene, other or one, 0)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("Helen Duarte and Mary Lane arrived. She smiled.", "She"),
        ("Paul Rook met Helen Rook. Then Rook resigned.", "Rook"),
        ("Senator Paul Rook met Senator Tom Lane. The senator left.", "The senator"),
    ],
)
def test_an_ambiguous_mention_stays_unresolved(nlp, text, mention):
    scene = read(nlp, text)
    assert [m.entity for m in scene.mentions.values()].count(entity(scene, mention)) == 1


def test_an_entity_has_its_fullest_name_without_titles(nlp):
    scene = read(nlp, "Dr. Duarte closed the clinic. Senator Helen Duarte later visited Kenya.")
    assert list(scene.entities.values()) == [
        Entity("Helen Duarte", "person"),
        Entity(None, "other"),
        Entity("Kenya", "place"),
    ]


def test_the_pipelines_own_clusters_win(nlp):
    doc = nlp("Paul Rook met Tom Lane. He smiled.")
    doc.spans["coref_clusters_1"] = [doc[3:5], doc[6:7]]
    scene = Scene(doc)
    assert entity(scene, "He") == entity(scene, "Tom Lane") != entity(scene, "Paul Rook")


def test_knowledge_base_ids_join_and_separate_names(nlp):
    doc = nlp("Burma is now Myanmar. Paul Rook hired Paul Rook.")
    ids = [
        (0, 1, "GPE", "Q1"),
        (3, 4, "GPE", "Q1"),
        (5, 7, "PERSON", "Q2"),
        (8, 10, "PERSON", "Q3"),
    ]
    doc.ents = [Span(doc, start, end, label, kb_id=kb_id) for start, end, label, kb_id in ids]
    scene = Scene(doc)
    assert [scene.entities[m.entity].kb_id for m in scene.mentions.values()] == [i[3] for i in ids]
    assert len(scene.entities) == 3


def test_five_hundred_coordinated_names_are_five_hundred_entities(nlp):
    doc = Doc(
        nlp.vocab,
        words=[f"Name{i}x" for i in range(500)],
        pos=["PROPN"] * 500,
        deps=["ROOT"] + ["conj"] * 499,
        heads=[0, *range(499)],
        ents=["B-PERSON"] * 500,
    )
    scene = Scene(doc)
    assert len(scene.entities) == 500
    assert scene.entities[scene.mention_at(word(scene, "Name499x")).entity].name == "Name499x"
