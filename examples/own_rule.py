"""Add a predicate and a rule, and see them in a proof and in its graph."""

from pathlib import Path

from implicata.engine.reasoner import Reasoner
from implicata.engine.render import graph
from implicata.rules.facts import parse_facts
from implicata.rules.library import load_rules

rules = load_rules([Path(__file__).with_name("loyalty.rules")])
evidence = parse_facts("sentiment(Ana, -, Bo) 0.9\nmember(Bo, crew)", rules.predicates)
outcome = Reasoner(rules).reason(evidence)

proof = outcome.proof(next(c for c in outcome.conclusions if c.target == "crew"))
print(proof)
print(graph(proof))
