"""Give the engine evidence of your own, and watch the solver correct a wrong guess."""

from implicata.engine.reasoner import Reasoner
from implicata.rules.facts import parse_facts

# "Our wonderful medics zapped the dreadful fever." No lexicon is sure about "zap".
FACTS = """
sentiment(writer, +, medics)
sentiment(writer, -, fever)
effect(zap, +) 0.5 | effect(zap, -) 0.4
agent(zap, medics)
theme(zap, fever)
voice(zap, writer)
"""

for backend in ("local", "ilp"):
    reasoner = Reasoner(backend=backend)
    outcome = reasoner.reason(parse_facts(FACTS, reasoner.rules.predicates))
    print(f"\n{backend}:")
    for conclusion in outcome.conclusions:
        if conclusion.target == "zap":
            print(outcome.proof(conclusion))
