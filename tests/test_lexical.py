"""The lexical detectors, from a sentence through the parser to its attitudes."""

import re
from collections import defaultdict

import pytest
from spacy.tokens import Doc

from implicata import Analyzer
from implicata.detectors.lexical import lexical_detectors
from implicata.detectors.scene import Scene
from implicata.lexicons.lexicon import load_lexicon

SIGNS = {"positive": "+", "negative": "-", "conflict": "!"}


@pytest.fixture(scope="module")
def lexical(nlp):
    analyzer = Analyzer(detectors="lexical")
    return lambda text: analyzer(nlp(text))


def held(analysis):
    """Attitudes as "holder+target", by head word; the reader's are left out."""

    def word(span):
        return re.match(r"\w*", analysis.text[span.head :]).group()

    return {
        f"{'writer' if a.source.kind == 'writer' else word(a.source)}{SIGNS[a.polarity]}"
        f"{word(a.target)}"
        for a in analysis.attitudes
        if a.source.kind != "reader"
    }


def check(analysis, expected):
    """Each claim holds, or if it starts with "not:" does not."""
    found = held(analysis)
    for claim in expected.split():
        assert (claim.removeprefix("not:") in found) != claim.startswith("not:"), (claim, found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Sadly, the villagers applauded the army for attacking the shepherds.",
            "writer-villagers writer-army writer+shepherds villagers+army",
        ),
        ("The general is deliberately provoking wars.", "writer-wars writer-general general+wars"),
        ("Happily, the reform will lower fares.", "writer-fares writer+reform"),
        ("The reform will reduce these outrageous fares.", "writer-fares writer+reform"),
        (
            "The abbot condemned the poet for insulting the king.",
            "abbot+king abbot-poet poet-king",
        ),
        ("Oh no! The senators passed the bill.", "writer-senators writer-bill"),
        ("Oh no! The cyclists passed the church.", "not:writer-church not:writer+church"),
        (
            "The general accidentally spread this dreadful disease.",
            "writer-disease not:writer-general not:general+disease",
        ),
    ],
)
def test_the_schemas_follow_from_parsed_text(lexical, text, expected):
    check(lexical(text), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sadly, the chapel was demolished by the owners.", "writer+chapel writer-owners"),
        ("I deplore the closure of the ward.", "writer+ward"),
        ("The nurse who rescued the boy has retired.", "nurse+boy"),
        ("Ines and Olaf praised the choir and the band.", "Ines+choir Olaf+choir Olaf+band"),
        ("Two deputies conspired to oust the speaker.", "deputies-speaker"),
        ("Tenants want the council to demolish the garages.", "Tenants-garages"),
        ("Luckily, police stopped the gang from robbing the baker.", "writer-gang writer+baker"),
        ("Sadly, the council failed to protect the wetlands.", "writer-council writer+wetlands"),
        ("The tram is far better than the bus.", "writer+tram not:writer+bus"),
        ("Shameful: Council Axes Youth Club", "writer-Council writer+Club"),
        ("Kessler branded the deal a betrayal.", "Kessler-deal not:writer-deal"),
        ("Voters resent the senator's support for the mine.", "Voters-mine senator+mine"),
        ("To my horror, the owners destroyed the marsh.", "writer-owners writer+marsh"),
        ('"The timetable is awful," said Orla.', "Orla-timetable not:writer-timetable"),
        ("The government cracked down on the smugglers.", "government-smugglers"),
        ("The senator let the voters down.", "voters-senator"),
        ("Ines admires the coach but despises the chairman.", "Ines+coach Ines-chairman"),
        ("Ines praised Olaf, and critics attacked Olaf.", "Ines+Olaf critics-Olaf"),
    ],
)
def test_roles_are_read_through_the_syntax(lexical, text, expected):
    check(lexical(text), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He did not. Critics praised her.", "Critics+her"),
        ("Voters do not trust the mayor.", "Voters-mayor"),
        ("The plan is not wise.", "writer-plan"),
        ("The plan is not only wise but superb.", "writer+plan"),
        ("Thankfully, the guards did not harm the prisoners.", "writer+prisoners"),
        ("Critics never praised the mayor.", "not:Critics+mayor"),
        ("Critics no longer admire the mayor.", "not:Critics+mayor"),
    ],
)
def test_negation_reverses_only_its_own_clause(lexical, text, expected):
    check(lexical(text), expected)


@pytest.mark.parametrize(
    "text",
    [
        "Nobody praised the mayor.",
        "Did the mayor praise the plan?",
        "If the mayor attacks the union, there will be a vote.",
        "The mayor refused to say whether the plan is good.",
        "The driver inadvertently damaged the gate.",
        "The farmer was forced to destroy the barn.",
        "The chef beat the eggs and cut the bread.",
        "Porters close the north door at nine.",
        "The earthquake killed 40 people, officials said.",
        "The Justice Department is in a great deal of buildings.",
    ],
)
def test_what_shows_no_attitude_gives_none(lexical, text):
    assert not held(lexical(text))


def test_ironic_praise_is_blame_and_the_proof_shows_the_clash(lexical):
    analysis = lexical("How thoughtful of the council to destroy our playground.")
    check(analysis, "writer-council not:writer+council")
    blame = next(a for a in analysis.attitudes if a.source.kind == "writer")
    assert "clashes with" in str(blame.proof)


def test_praise_for_ending_a_bad_thing_is_sincere(lexical):
    check(lexical("Wonderful! The doctors have eradicated the disease."), "writer+doctors")


def test_names_and_parties_do_not_change_the_signs(lexical):
    form = "Sadly, the {} attacked the {}."
    for one, other in [("Democrats", "Republicans"), ("Republicans", "Democrats")]:
        check(lexical(form.format(one, other)), f"writer-{one} writer+{other}")


def test_a_name_of_several_words_is_one_target(lexical):
    attitudes = lexical("Traders criticised the Bank of England.").attitudes
    assert [a.target.text for a in attitudes if a.source.kind == "entity"] == [
        "the Bank of England"
    ]


def test_offsets_survive_emoji_accents_and_line_ends(lexical):
    text = "🎉 Cafe\u0301 news.\r\nCritics praised Olaf."
    (target,) = [a.target for a in lexical(text).attitudes if a.source.kind == "entity"]
    assert text[target.start : target.end] == "Olaf"


def test_the_end_of_a_long_text_is_read_like_the_start(lexical):
    check(lexical("The bus left at noon. " * 60 + "Critics praised Olaf."), "Critics+Olaf")


def evidence(doc):
    (detector,) = lexical_detectors(load_lexicon())
    found = defaultdict(list)
    for choice in detector(Scene(doc)):
        assert sum(proposal.score for proposal in choice) <= 1.001
        found[choice[0].atom.predicate].append(choice)
    return found


def chain(nlp, first, link, count):
    """A hand-built parse: `first`, then `link` again and again, each hanging from the last."""
    rows = list(first)
    for _ in range(count):
        rows.append((*link, len(rows) - 1))
    words, tags, pos, deps, heads = map(list, zip(*rows, strict=True))
    lemmas = [word.lower() for word in words]
    return Doc(nlp.vocab, words, tags=tags, pos=pos, deps=deps, heads=heads, lemmas=lemmas)


OPENING = [("Critics", "NNS", "NOUN", "nsubj", 1), ("praise", "VBP", "VERB", "ROOT", 1)]


def test_every_member_of_a_long_list_is_a_target(nlp):
    first = [*OPENING, ("choirs", "NNS", "NOUN", "dobj", 1)]
    assert len(evidence(chain(nlp, first, ("bands", "NNS", "NOUN", "conj"), 500))["target"]) == 501


def test_an_endless_sentence_gives_evidence_in_proportion(nlp):
    found = evidence(chain(nlp, OPENING, ("refuse", "VB", "VERB", "xcomp"), 2000))
    assert 2000 <= sum(map(len, found.values())) < 20_000


def test_an_unlisted_adjective_takes_its_sign_from_its_affix(nlp):
    (choice,) = evidence(nlp("The speech was unadmirable."))["polarity"]
    assert choice[0].atom.args[1] == -1
    assert "un- on admirable" in choice[0].reason


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The nurses criticised the governor's proposal.", "nurses-proposal nurses-governor"),
        ("The nurses praised the governor's proposal.", "not:nurses-governor"),
        ("The nurses lamented the governor's death.", "not:nurses-governor"),
        ("The governor criticised her own proposal.", "not:governor-her"),
    ],
)
def test_condemning_a_work_condemns_its_author(lexical, text, expected):
    check(lexical(text), expected)


@pytest.mark.parametrize(
    "text",
    [
        "The donors will pay for the hall should she win the seat.",
        "MUST WATCH",
        "The tanker carries crude oil.",
        "The coach allegedly cheated the players.",
        "The goalkeeper is down with the flu.",
    ],
)
def test_words_that_only_look_like_opinions_give_the_writer_none(lexical, text):
    assert not [claim for claim in held(lexical(text)) if claim.startswith("writer")]


def test_a_cry_opens_its_sentence(lexical):
    check(lexical("Down with the king!"), "writer-king")


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("The council shut the library.", {-1}),
        ("The council reopened the library.", {1}),
        ("The river flooded the school.", {-1}),
        ("The hospital fired the nurse.", {-1}),
        ("The porter shut the door.", set()),
        ("The tenants are fed up with the landlord.", set()),
    ],
)
def test_a_verb_has_the_effect_of_its_sense(nlp, text, signs):
    proposals = [p for choice in evidence(nlp(text)).get("effect", ()) for p in choice]
    assert {p.atom.args[1] for p in proposals if p.score >= 0.5} == signs
