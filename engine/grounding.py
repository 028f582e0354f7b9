"""Forward chaining over candidate evidence. It records every ground step and decides nothing.

Chaining starts from each choice's best guess. The other outcomes of a choice are chained from only
when `consider` asks for them, so alternatives that cannot matter cost nothing.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Final, NamedTuple

from implicata.engine import spaces
from implicata.engine.joins import compile_joins
from implicata.engine.options import Option, contenders, keep_twins, lifts
from implicata.rules.errors import ImplicataError
from implicata.rules.evidence import Evidence, Node
from implicata.rules.syntax import MAX_NESTING, Fact, Rule, Rules

BASE_STEPS: Final = 20_000
STEPS_PER_CHOICE: Final = 50


class EvidenceError(ImplicataError):
    """A proposal that does not fit its predicate."""


class Step(NamedTuple):
    """One use of a rule. Facts are given by number."""

    rule: Rule
    head: int
    premises: tuple[int, ...]
    blockers: tuple[tuple[int, ...], ...]
    """The step is blocked if all the facts of any one of these are accepted."""


class Program:
    """A rule set, ready to run."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.joins = compile_joins(rules)
        self.lift = lifts(rules)
        self.shapes = {
            name: (len(p.parameters), [at for at, v in enumerate(p.parameters) if v.is_sign])
            for name, p in rules.predicates.items()
        }
        """For each predicate: how many arguments it takes, and which of them are signs."""
        self.views = {name for name, p in rules.predicates.items() if p.kind == "view"}
        self.opposed = {
            name: 1 + signs[0]
            for name, (_, signs) in self.shapes.items()
            if signs and rules.predicates[name].kind in ("state", "view")
        }
        """For each predicate whose facts can contradict one another, where its sign stands."""


class _OverBudget(Exception):
    pass


class Grounding:
    def __init__(self, program: Program, evidence: Evidence, depth: int) -> None:
        self.program, self.evidence, self.depth = program, evidence, depth
        self.facts: list[Fact] = []
        self.numbers: dict[Fact, int] = {}
        self.steps: list[Step] = []
        self.into: dict[int, list[Step]] = defaultdict(list)
        self.expectations: list[Step] = []
        self.clashes: list[tuple[int, int]] = []
        """Pairs of opposite facts that may both hold, the positive one first."""
        self.proposers: dict[int, list[Option]] = defaultdict(list)
        self.certain: set[int] = set()
        """Evidence with no rival."""
        self.truncated = False
        self._agenda: deque[int] = deque()
        self._reached: set[int] = set()
        self._first_sign: dict[Fact, int] = {}

        self.entities, mentions = _entities(evidence)
        self._on_fact, on_proposal = program.joins(
            self._emit, self.entities, mentions, self.contains
        )
        found = [options for c in evidence.choices if (options := contenders(c, program.lift))]
        self.choices = sorted(found, key=_order)
        keep_twins(self.choices)
        self._budget = BASE_STEPS + STEPS_PER_CHOICE * len(self.choices)
        for options in self.choices:
            for option in options:
                self._propose(option)
            if len(options) == 1:
                self.certain.add(options[0].fact)
        for number, fact in enumerate(self.facts):
            if handler := on_proposal.get(fact[0]):
                handler(number, (), fact)
        self.consider(options[0] for options in self.choices)

    def consider(self, options: Iterable[Option]) -> None:
        """Chain from these options too."""
        fresh = dict.fromkeys(o.fact for o in options if o.proposal and o.fact not in self._reached)
        self._reached.update(fresh)
        self._agenda.extend(fresh)
        try:
            self._chain()
        except _OverBudget:
            self.truncated = True
            self._agenda.clear()

    def _propose(self, option: Option) -> None:
        if option.proposal is None:
            return
        name, args = option.proposal.atom
        arity, signs = self.program.shapes.get(name) or (len(args), [])
        if len(args) != arity or (signs and any(args[at] not in (1, -1) for at in signs)):
            declared = self.program.rules.predicates[name]
            raise EvidenceError(f"{name}{args} does not fit {declared}; a sign is 1 or -1")
        if option.proposal.score > 1 + 1e-6:
            raise EvidenceError(f"{name}{args} has a score above 1; give a probability")
        fact = (name, *args)
        option.fact = self._number(spaces.place(fact, ()) if name == "believes" else fact)
        self.proposers[option.fact].append(option)

    def _number(self, fact: Fact) -> int:
        number = self.numbers.setdefault(fact, len(self.facts))
        if number == len(self.facts):
            self.facts.append(fact)
        return number

    def _chain(self) -> None:
        agenda, facts, on_fact = self._agenda, self.facts, self._on_fact
        while agenda:
            number = agenda.popleft()
            fact = facts[number]
            if handler := on_fact.get(fact[0]):
                handler(number, (), fact)
            if at := self.program.opposed.get(fact[0]):
                self._oppose(number, fact, at)
                if self.depth or fact[0] == "believes":
                    for space, inner in spaces.inside(fact, self.depth):
                        if handler := on_fact.get(inner[0]):
                            handler(number, space, inner)

    def _oppose(self, number: int, fact: Fact, at: int) -> None:
        rest = fact[:at] + fact[at + 1 :]
        other = self._first_sign.setdefault(rest, number)
        if other != number:
            self.clashes.append((number, other) if fact[at] > 0 else (other, number))

    def _emit(
        self,
        rule: Rule,
        space: spaces.Space,
        fact: Fact,
        premises: tuple[int, ...],
        blockers: tuple[tuple[int, ...], ...],
    ) -> None:
        self._budget -= 1
        if self._budget < 0:
            raise _OverBudget
        if space:
            for variant in dict.fromkeys([space, spaces.as_beliefs(space)]):
                self._emit(rule, (), spaces.place(fact, variant), premises, blockers)
            return
        head = self.numbers.get(fact)
        if head is None:
            if tuple in map(type, fact):
                fact = spaces.place(fact, ())
                if spaces.nesting(fact) > MAX_NESTING:
                    self.truncated = True
                    return
            head = self._number(fact)
        step = Step(rule, head, premises, blockers)
        if rule.expects:
            self.expectations.append(step)
            return
        self.steps.append(step)
        self.into[head].append(step)
        if head not in self._reached and not any(map(self.certain.issuperset, blockers)):
            self._reached.add(head)
            self._agenda.append(head)

    def contains(self, node: Node, words: str) -> bool:
        span = self.evidence.spans.get(node)
        text = span.text if span else str(node)
        return bool(re.search(rf"(?<!\w){re.escape(str(words))}(?!\w)", text, re.IGNORECASE))


def _order(options: list[Option]) -> tuple[str, str, float]:
    """An order that ignores the order in which the evidence came."""
    proposal = options[0].proposal or options[1].proposal
    assert proposal is not None
    return proposal.atom[0], repr(proposal.atom[1]), proposal.score


def _entities(evidence: Evidence) -> tuple[dict[Node, Node], dict[Node, list[Node]]]:
    """An entity goes by the name of its first mention. Gives both directions of that relation."""
    groups: dict[int, list[tuple[int, Node]]] = defaultdict(list)
    for node, span in evidence.spans.items():
        if span.entity is not None:
            groups[span.entity].append((span.start, node))
    ordered = ([node for _, node in sorted(group)] for group in groups.values() if len(group) > 1)
    mentions = {nodes[0]: nodes for nodes in ordered}
    return {node: first for first, nodes in mentions.items() for node in nodes}, mentions
