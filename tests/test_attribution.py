import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from test_mentions import read, word

from implicata.detectors.scene import Scene
from implicata.rules.evidence import WRITER


def name(scene, node):
    if node in (WRITER, None):
        return node
    span = scene.spans[node]
    return scene.entities[span.entity].name or span.text


def voice(nlp, text):
    scene = read(nlp, text)
    return name(scene, scene.voice(word(scene, "awful")))


@pytest.mark.parametrize(
    "text",
    [
        '"The plan is awful," said Paul Rook.',
        '“The plan is awful," Paul Rook told the council.',
        "'The workers' plan isn't cheap, it's awful,' Paul Rook said.",
        "``The plan is awful,'' Paul Rook said.",
        'Paul Rook said: "We read it. The plan is awful."',
        '"We read it," Paul Rook said. "It is long. The plan is awful."',
        'Paul Rook said, "We read it.\n\n"It is long.\n\n"The plan is awful."',
        '"The plan is awful.\n\n"We will fight it," Paul Rook said.',
        'Paul Rook said, "We read it and\nthe plan is awful.\nWe will fight it."',
        'Paul Rook was furious. "The plan is awful."',
        'Paul Rook called it an "awful" plan.',
        '"Will it work?" Tom Lane asked.\n\n"The plan is awful," Paul Rook replied.',
        '"We read it" last week, Paul Rook said, with its "awful" sums.',
        'Paul Rook was blunt: "The plan is awful."',
        "Paul Rook said that the plan is awful.",
        "Paul Rook said the plan is late and the budget is awful.",
        "The plan, Paul Rook said, is awful.",
        "The plan is awful, Paul Rook argued.",
        "According to Paul Rook, the plan is awful.",
        "In Paul Rook's view, the plan is awful.",
        "Paul Rook left, saying that the plan is awful.",
        "Paul Rook thinks the plan is awful.",
        "Paul Rook's claim that the plan is awful spread quickly.",
        "Tom Lane said Paul Rook believes that the plan is awful.",
        "\"Paul Rook told me, 'The plan is awful,' and left,\" Tom Lane said.",
        'Paul Rook said, "I think the plan is awful."',
        "Paul Rook accused the board of awful conduct.",
        "The board was criticised by Paul Rook for its awful conduct.",
        "Paul Rook described the plan as awful.",
        "Paul Rook wrote:\n\nThe plan is awful.",
        "Paul Rook: The plan is awful",
        "Tom Lane: So?\n\nPaul Rook: No.\n\nThe plan is awful.\n\nTom Lane: Oh\n\nPaul Rook: Yes",
        "((Host)) : Well?\n\n((Paul Rook)) The plan is awful.",
        "The plan is awful! — Paul Rook (@prook) May 5, 2019",
        "He replied online:\n\nThe plan is awful.\n\nVote no.\n\n— Paul Rook (@prook) May 5, 2019",
    ],
)
def test_words_belong_to_their_speaker(nlp, text):
    assert voice(nlp, text) == "Paul Rook"


@pytest.mark.parametrize(
    "text",
    [
        "The plan is awful.",
        "I think the plan is awful.",
        "Paul Rook said that it works. The plan is awful.",
        '"It works," said the awful mayor.',
        '"It works," Paul Rook said.\n\nThe plan is awful.',
        'Paul Rook said, "It works.\n\nThe plan is awful.',
        "Critics say the plan works, but it is awful.",
        "The plan works, according to the board, but I find it awful.",
        "Paul Rook accused the awful board of fraud.",
        "Paul Rook knows that the plan is awful.",
        "This suggests that the plan is awful.",
        "Nobody can deny that the plan is awful.",
        "The '90s gave us the awful plan that ate the workers' pay.",
        'The 6" pipe is awful, and so is the 8" one.',
        "Read more:\n\nThe plan is awful.",
        "Update: The plan is awful.",
    ],
)
def test_the_writer_keeps_the_rest(nlp, text):
    assert voice(nlp, text) == WRITER


@pytest.mark.parametrize(
    "text",
    [
        '"The plan is awful."',
        'The "awful" plan passed.',
        "The board was accused of awful conduct.",
        "It is said that the plan is awful.",
        "Paul Rook denied that the plan is awful.",
        "Paul Rook threatened to do awful things.",
        "Paul Rook never said that the plan is awful.",
        "Q: Does it work?\n\nA: The plan is awful.",
        '"Does it work?" Paul Rook asked.\n\n"The plan is awful."',
    ],
)
def test_words_of_an_unknown_speaker_are_nobodys(nlp, text):
    assert voice(nlp, text) is None


def test_i_is_the_writer_unless_it_is_quoted(nlp):
    scene = read(nlp, 'I met Paul Rook. He said I was late. "I was early," he added.')
    pronouns = [w for w in scene.words if w.text == "I"]
    assert [name(scene, scene.holder(w)) for w in pronouns] == [WRITER, WRITER, "Paul Rook"]
    assert [scene.quoted(w) for w in pronouns] == [False, False, True]


def test_a_users_speech_verb_is_heard(nlp):
    doc = nlp("Paul Rook bellowed that the plan is awful.")
    plain, extended = Scene(doc), Scene(doc, {"bellow": "say"})
    assert plain.voice(word(plain, "awful")) == WRITER
    assert name(extended, extended.voice(word(extended, "awful"))) == "Paul Rook"


def test_reports_nest_beyond_the_recursion_limit(nlp):
    depth = 2000
    doc = Doc(
        nlp.vocab,
        words=[w for i in range(depth) for w in (f"Name{i}x", "said")],
        lemmas=["name", "say"] * depth,
        pos=["PROPN", "VERB"] * depth,
        deps=["nsubj", "ROOT"] + ["nsubj", "ccomp"] * (depth - 1),
        heads=[h for i in range(depth) for h in (2 * i + 1, max(2 * i - 1, 1))],
    )
    scene = Scene(doc)
    assert name(scene, scene.voice(scene.words[-1])) == f"Name{depth - 2}x"


PIECES = [
    '"',
    "“",
    "”",
    "'",
    "’",
    "\n\n",
    " ",
    ":",
    ",",
    ".",
    "Rook",
    " said ",
    " I ",
    "awful",
    "-",
]


@given(text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_tangle_of_marks_gives_a_quoted_word_to_the_writer(nlp, text):
    scene = read(nlp, text)
    assert scene.text == text
    assert not any(scene.quoted(w) and scene.voice(w) == WRITER for w in scene.words)
