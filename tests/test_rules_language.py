import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import attitudes, event, facts, reason, seeded

from implicata.engine.grounding import EvidenceError
from implicata.engine.reasoner import Reasoner
from implicata.rules.evidence import Atom, Evidence, Proposal
from implicata.rules.facts import parse_fact, parse_facts, write_fact
from implicata.rules.library import load_rules
from implicata.rules.syntax import RuleError
from implicata.rules.weights import write_weights

CUT = event("cut", "plan", "-", "fares") + "sentiment(writer, +, cut);"
PREDICATES = load_rules().predicates


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    file = tmp_path_factory.mktemp("rules") / "own.rules"

    def load(text, encoding="utf-8"):
        file.write_bytes(text.encode(encoding))
        return load_rules([file])

    return load


@pytest.mark.parametrize(
    ("body", "culprit", "remedy"),
    [
        ("if sentimnt(S, p, X) then portrayed(p, X)", "sentimnt", "did you mean 'sentiment'"),
        ("if agent(E) then portrayed(+, E)", "agent", r"write agent\(Event, Agent\)"),
        ("if agent(E, A) then portrayed(p, A)", "portrayed", "p has no value"),
        ("if agent(E, A) then portrayed(_, A)", "portrayed", "_ has no value"),
        ("if effect(E, P) then portrayed(+, E)", "effect", "must be a sign"),
        ("if agent(E, A) portrayed(+, A)", "portrayed", "'then'"),
        ("if agent(E, A) then theme(E, A)", "theme", "write 'expect'"),
        ("if agent(E, A) expect portrayed(+, A)", "portrayed", "write 'then'"),
        ("if agent(E, A), theme(F, T) then portrayed(+, T)", "theme", "shares no node"),
        ("if agent(E, A) unless occurs(E) then portrayed(+, A)", "occurs", "only evidence"),
        ("if agent(E, A), A != B then portrayed(+, A)", "!=", "B has no value"),
        ("if effect(E, e), effect(E, -e) then evokes(e, E)", "effect(E, -e", "only in conclusions"),
        ("if agent(E, A) then portrayed(+, A) $", "$", "cannot read"),
    ],
)
def test_a_bad_rule_gets_file_line_caret_and_remedy(load, body, culprit, remedy):
    with pytest.raises(RuleError, match=remedy) as raised:
        load(f'# mine\nrule mine "A gloss."\n{body}')
    where, line, caret = str(raised.value).split("\n")
    assert "own.rules:3: " in where
    assert line[caret.index("^") :].startswith(culprit)


WORDS = re.findall(
    r'"[^"]*"|[\w.-]+|\S',
    """rule mine "A {X}." weight 0.5 quiet if sentiment(S, p, idea(X)), entity(X, N), agent(_, N),
    S != N, contains(X, "tax") unless theme(F, X), effect(F, +) then near(S, -p * p, N)
    relation near(S, p, X) "{S} {p:a/b} {X}"
    rule other "B." if near(S, p, X), entity(Y, X) expect judged(S, p, Y)""".replace("!=", "≠"),
)


@st.composite
def mangled_rules(draw):
    words = list(WORDS)
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(words) - 1))
        words[at : at + 1] = draw(st.lists(st.sampled_from([*WORDS, "writer"]), max_size=2))
    return " ".join(words).replace("≠", "!=")


@settings(seeded, max_examples=150)
@given(st.text(max_size=30) | mangled_rules())
def test_any_text_gives_rules_that_run_or_a_located_error(load, text):
    try:
        rules = load(text)
    except RuleError as error:
        assert re.search(r"own\.rules:\d+: .*\n.*\n +\^$", str(error))
    else:
        assert attitudes(reason(CUT, Reasoner(rules, "local")))["cut"] == "+"


def test_endless_nesting_is_refused(load):
    with pytest.raises(RuleError, match="nested more than"):
        load(f'rule r "G." if sentiment(S, p, {"idea(" * 3000}X{")" * 3000}) then evokes(p, X)')


def test_a_file_from_a_windows_editor_reads_the_same(load):
    text = 'rule mine "G."\nif agent(E, A) # why\nthen portrayed(+, A)\n'
    saved = text.replace("\n", "\r\n").replace('"G."', "“G.”")
    assert load(saved, "utf-8-sig") == load(text)
    with pytest.raises(RuleError, match="save it as UTF-8"):
        load(text, "utf-16")


def test_the_same_name_overrides_and_a_disabled_rule_is_gone(load):
    flipped = load(
        'rule event-to-cause "Odd." if sentiment(S, p, E), agent(E, A) then sentiment(S, -p, A)'
    )
    assert attitudes(reason(CUT, Reasoner(flipped)))["plan"] == "-"
    assert "plan" not in attitudes(reason(CUT, Reasoner(load_rules(disabled=["event-to-cause"]))))
    with pytest.raises(RuleError, match="did you mean 'event-to-cause'"):
        load_rules(disabled=["event-to-case"])


def test_a_rule_can_test_the_words_of_a_node(load):
    rules = load('rule r "G." if theme(_, T), contains(T, "Fares") then portrayed(-, T)')
    text = 'theme(a, "bus fares"); theme(b, thoroughfares)'
    assert attitudes(reason(text, Reasoner(rules)), "reader") == {"bus fares": "-"}


def test_a_rule_that_looks_into_a_space_opens_it(load):
    rules = load('rule r "G." if sentiment(writer, p, intends(A, _)) then portrayed(p, A)')
    assert attitudes(reason(CUT + "animate(plan)", Reasoner(rules)), "reader") == {"plan": "+"}


@pytest.mark.parametrize("grown", ["idea(X)", "sentiment(X, p, X)"])
def test_a_rule_that_would_run_away_stops_and_says_so(load, grown):
    rules = load(f'rule r "G." if sentiment(S, p, X) then sentiment(S, p, {grown})')
    outcome = reason(CUT, Reasoner(rules))
    assert outcome.truncated
    assert attitudes(outcome)["cut"] == "+"


def test_a_rule_that_multiplies_facts_stops_at_the_step_budget(load):
    rules = load('rule r "G." if theme(E, A), theme(E, B), theme(E, C) then sentiment(A, +, C)')
    assert reason(";".join(f"theme(e, t{i})" for i in range(300)), Reasoner(rules)).truncated


def test_a_weights_file_changes_strengths_and_a_bad_one_is_refused(tmp_path):
    file = tmp_path / "weights.json"
    file.write_bytes(write_weights({"event-to-cause": 0.3}))
    found = reason(CUT, Reasoner(weights=file)).conclusions
    assert [c.strength for c in found if c.target == "plan"] == [0.3]
    for content, remedy in [
        (write_weights({"event-to-case": 0.3}), "did you mean"),
        (write_weights({"event-to-cause": 3}), "at most 1"),
        (b'{"format": 2, "weights": {}}', "looks like"),
    ]:
        file.write_bytes(content)
        with pytest.raises(RuleError, match=remedy):
            Reasoner(weights=file)


def test_typed_facts_take_scores_alternatives_quotes_and_comments():
    text = '# note\r\n\r\neffect("cut down", -) 0.7 | effect("cut down", +) .1  # unsure\r\n'
    assert parse_facts(text, PREDICATES).choices == [
        (
            Proposal(Atom("effect", ("cut down", -1)), 0.7),
            Proposal(Atom("effect", ("cut down", 1)), 0.1),
        )
    ]
    assert parse_fact("voice(cut, Writer)", PREDICATES) == ("voice", "cut", "writer")
    nested = 'believes(Zoë, +, sentiment("the mill", -, tax))'
    assert write_fact(parse_fact(nested, PREDICATES)) == nested


def test_entity_lines_join_mentions_in_any_order():
    spans = facts("entity(she, Ana); entity(mayor, Ruiz); entity(Ruiz, Ana); entity(he, Bo)").spans
    assert len({spans[name].entity for name in ("she", "Ana", "mayor", "Ruiz")}) == 1
    assert spans["he"].entity != spans["she"].entity


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("effect(cut, bad)", "must be a sign"),
        ("efect(cut, -)", "did you mean 'effect'"),
        ("effect(cut, -) 0.8 | effect(cut, +) 0.8", "pass 1"),
        ("effect(cut, -", "ends too soon"),
    ],
)
def test_a_bad_fact_gets_its_line_and_a_remedy(line, remedy):
    with pytest.raises(RuleError, match=f"notes:2: .*{remedy}"):
        parse_facts(f"agent(cut, plan)\n{line}", PREDICATES, "notes")


@settings(seeded, max_examples=200)
@given(st.lists(st.sampled_from([*PREDICATES, *'(((,,,)))+-|"\nab', " 0.5", "\0"])).map("".join))
def test_any_text_gives_facts_or_a_located_error(text):
    try:
        evidence = parse_facts(text, PREDICATES)
    except RuleError as error:
        assert re.match(r"facts:\d+: ", str(error))
    else:
        assert not Reasoner().reason(evidence).truncated


@pytest.mark.parametrize(
    "proposal",
    [
        Proposal(Atom("effect", ("cut",)), 0.9),
        Proposal(Atom("effect", ("cut", "bad")), 0.9),
        Proposal(Atom("effect", ("cut", 1)), 7),
    ],
)
def test_evidence_that_does_not_fit_its_predicate_is_refused(proposal):
    with pytest.raises(EvidenceError, match="effect"):
        Reasoner().reason(Evidence({}, [(proposal,)]))


def test_the_docs_name_every_rule_and_their_rules_and_facts_load(load):
    docs = Path(__file__).parents[1] / "docs"
    text = "".join((docs / name).read_text("utf-8") for name in ("rules.md", "reasoning.md"))
    shipped = load_rules()
    assert [r.name for r in shipped.active + shipped.inactive if f"`{r.name}`" not in text] == []
    for block in re.findall(r"```rules\n(.*?)```", text, re.DOTALL):
        load(block)
    for block in re.findall(r"```facts\n(.*?)```", text, re.DOTALL):
        assert Reasoner().reason(parse_facts(block, PREDICATES)).conclusions
