"""Ask what the writer believes that others feel, and why an attitude is absent."""

from pathlib import Path

from implicata.engine.reasoner import Reasoner
from implicata.rules.facts import parse_facts

reasoner = Reasoner()
text = Path(__file__).with_name("harbour.facts").read_text("utf-8")
outcome = reasoner.reason(parse_facts(text, reasoner.rules.predicates))

for state in outcome.states():
    print(state.claim)
print()
print(outcome.ask("sentiment(writer, -, intends(ministry, fail))"))
print()
print(outcome.why_not("writer", "negative", "dredger"))
