"""Typed facts and random evidence for the tests of the engine, and its slow, obvious twin."""

from functools import cache
from math import prod

from hypothesis import settings
from hypothesis import strategies as st

from implicata.engine import spaces
from implicata.engine.reasoner import Reasoner
from implicata.rules.evidence import Atom, Evidence, Proposal, Span
from implicata.rules.facts import parse_facts
from implicata.rules.syntax import BUILTINS, Pattern, Product, Variable

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@cache
def reasoner(backend="ilp", depth=None):
    return Reasoner(backend=backend, depth=depth)


def facts(text, using=None):
    """Typed facts, with semicolons allowed between them."""
    return parse_facts(text.replace(";", "\n"), (using or reasoner()).rules.predicates)


def reason(text, using=None):
    return (using or reasoner()).reason(facts(text, using))


def event(name, agent, effect, theme, voice="writer"):
    roles = f"agent({name}, {agent}); theme({name}, {theme})"
    return f"effect({name}, {effect}); {roles}; voice({name}, {voice});"


def opinion(name, source, sign, target):
    return f"polarity({name}, {sign}); source({name}, {source}); target({name}, {target});"


def attitudes(outcome, source="writer"):
    marks = {"positive": "+", "negative": "-", "conflict": "±"}
    return {c.target: marks[c.polarity] for c in outcome.conclusions if c.source == source}


def about(outcome, target, source="writer"):
    return next(c for c in outcome.conclusions if c[:2] == (source, target))


PEOPLE = ["Ana", "she", "Bo"]
THINGS = [*PEOPLE, "tax"]
EVENTS = ["e1", "e2", "e3"]
SPANS = {
    name: Span(name, 4 * at, 4 * at + len(name), 4 * at, entity)
    for at, (name, entity) in enumerate(zip(THINGS, [0, 0, 1, 2], strict=True))
}


@st.composite
def documents(draw):
    """A few events and opinions about a few things, tangled enough to clash and to loop."""
    rng = draw(st.randoms(use_true_random=True))
    choices = []

    def propose(chance, *atoms):
        if rng.random() < chance:
            left, choice = 1.0, []
            for name, *args in rng.sample(atoms, min(len(atoms), rng.randint(1, 2))):
                score = round(left * rng.choice([0.4, 0.52, 0.6, 0.8, 0.9, 1]), 3)
                choice.append(Proposal(Atom(name, tuple(args)), score))
                left -= score
            choices.append(tuple(choice))

    holders = ["writer", "writer", *PEOPLE]
    for name in EVENTS:
        propose(1, ("effect", name, 1), ("effect", name, -1))
        propose(0.9, *(("agent", name, x) for x in THINGS))
        propose(1, *(("theme", name, x) for x in THINGS + EVENTS if x != name))
        propose(0.9, ("voice", name, rng.choice(holders)))
        for flag in ("negated", "unintended", "unasserted", "substantial"):
            propose(0.5 if flag == "substantial" else 0.15, (flag, name))
    for name in ("o1", "o2", "o3"):
        propose(1, ("polarity", name, 1), ("polarity", name, -1))
        propose(1, ("source", name, "writer"), ("source", name, rng.choice(PEOPLE)))
        propose(1, *(("target", name, x) for x in [*THINGS, *EVENTS, "o1"] if x != name))
        propose(0.1, ("ironic", name))
    for name in THINGS:
        propose(0.8 * (name in PEOPLE), ("animate", name))
        propose(0.3, ("connotation", name, 1), ("connotation", name, -1))
        propose(0.6, ("opining", name))
        propose(0.8, ("voice", name, "writer"))
        propose(0.3, *(("judged", rng.choice([*holders, "reader"]), s, name) for s in (1, -1)))
    return Evidence(SPANS, choices)


class Twin:
    """Reads the rules directly, and tries every fact against every premise."""

    def __init__(self, rules, evidence, accepted, depth):
        self.rules, self.depth = rules, depth
        self.accepted = {(p.atom.predicate, *p.atom.args) for p in accepted}
        firsts = {}
        self.entity = {
            node: firsts.setdefault(span.entity, node) for node, span in evidence.spans.items()
        }

    def fixpoint(self):
        held = set(self.accepted)
        while True:
            new = {fact for rule in self.rules.active for fact in self.conclusions(rule, held)}
            if new <= held:
                return held
            held |= new

    def conclusions(self, rule, held):
        def is_state(pattern):
            return self.rules.predicates[pattern[0]].kind == "state"

        if rule.expects:
            return
        found = {(): list(held)}
        for fact in held:
            for space, inner in spaces.inside(fact, self.depth):
                found.setdefault(space, [f for f in held if not is_state(f)]).append(inner)
        lifted = all(is_state([c.predicate]) for c in rule.conclusions)
        lifted &= any(is_state([p.predicate]) for p in rule.premises)
        for space in found if lifted else [()]:
            for binding in self.solutions(rule.premises, found[space], {}):
                if not any(self.solutions(b, self.accepted, binding) for b in rule.blockers):
                    for conclusion in rule.conclusions:
                        for variant in (space, spaces.as_beliefs(space)):
                            yield spaces.place(self.value(conclusion, binding), variant)

    def solutions(self, patterns, held, binding):
        bindings = [binding]
        for pattern in sorted(patterns, key=lambda p: p.predicate in BUILTINS):
            bindings = [
                more
                for known in bindings
                for fact in self.candidates(pattern, held, known)
                if (more := self.match(pattern, fact, known)) is not None
            ]
        return bindings

    def candidates(self, pattern, held, binding):
        if pattern.predicate not in BUILTINS:
            return [fact for fact in held if fact[0] == pattern.predicate]
        left = self.value(pattern.args[0], binding)
        if pattern.predicate == "entity":
            return [("entity", left, self.entity.get(left, left))]
        right = self.value(pattern.args[1], binding)
        same = self.entity.get(left, left) == self.entity.get(right, right)
        return [("==" if same else "!=", left, right)]

    def match(self, term, value, binding):
        if isinstance(term, Pattern):
            if not isinstance(value, tuple) or value[0] != term.predicate:
                return None
            for arg, part in zip(term.args, value[1:], strict=True):
                if (binding := self.match(arg, part, binding)) is None:
                    return None
            return binding
        if not isinstance(term, Variable):
            return binding if term == value else None
        if term.name == "_":
            return binding
        return {**binding, term: value} if binding.get(term, value) == value else None

    def value(self, term, binding):
        if isinstance(term, Pattern):
            return (term.predicate, *(self.value(arg, binding) for arg in term.args))
        if isinstance(term, Product):
            return term.sign * prod(binding[factor] for factor in term.factors)
        return binding[term] if isinstance(term, Variable) else term
