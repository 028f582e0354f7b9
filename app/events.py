"""The `events` of an analysis: accepted effects with their roles, influencer chains collapsed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from implicata.results import Event
from implicata.rules.evidence import Node, Proposal, Span


def collect_events(accepted: Iterable[Proposal], spans: Mapping[Node, Span]) -> list[Event]:
    about: defaultdict[str, dict[Node, Proposal]] = defaultdict(dict)
    for proposal in accepted:
        about[proposal.atom.predicate].setdefault(str(proposal.atom.args[0]), proposal)

    def role(name: str, event: Node) -> Node:
        return str(about[name][event].atom.args[1]) if event in about[name] else ""

    signs = {event: proposal.atom.args[1] for event, proposal in about["effect"].items()}
    influencer = {role("theme", event): event for event in signs}
    events = []
    for event, sign in signs.items():
        flips, agent = event in about["negated"], role("agent", event)
        chain = {event}
        link = event
        while (link := influencer.get(link, event)) not in chain:
            chain.add(link)
            flips ^= (signs[link] == -1) ^ (link in about["negated"])
            agent = role("agent", link) or agent
        events.append(
            Event(
                about["effect"][event].cue or spans[event],
                "+effect" if sign == 1 else "-effect",
                flips,
                spans.get(agent),
                spans.get(role("theme", event)),
            )
        )
    return sorted(events, key=lambda event: event.trigger.start)
