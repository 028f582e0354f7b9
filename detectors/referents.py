"""The things that a text talks about, each gathering its mentions as they are linked."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from implicata.detectors.mentions import Mention
from implicata.detectors.names import EntityType


@dataclass(frozen=True, slots=True)
class Entity:
    name: str | None
    """Its fullest name without titles, if it has a name."""
    type: EntityType
    kb_id: str | None = None


@dataclass(slots=True, eq=False)
class Referent:
    mentions: list[Mention]
    type: EntityType
    gender: str
    named: bool
    kb_id: str = ""
    heard: int = 0
    """How many of its mentions the pass through the text has met so far."""


class Referents(dict[Mention, Referent]):
    """Each mention's referent. At first every mention has one of its own."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        super().__init__((m, Referent([m], m.type, m.gender, m.form == "name")) for m in mentions)

    def link(self, mention: Mention, antecedent: Mention) -> None:
        """Make them one, unless the pipeline has linked them to different knowledge-base ids."""
        new, old = self[mention], self[antecedent]
        if new is old or (new.kb_id and old.kb_id and new.kb_id != old.kb_id):
            return
        better, other = (new, old) if new.named and not old.named else (old, new)
        kind = better.type if better.type != "other" else other.type
        if mention.gender in ("male", "female"):
            kind = "person"
        elif mention.form == "pronoun" and not new.named:
            kind = old.type
        gender = better.gender or other.gender
        small, large = (new, old) if len(new.mentions) <= len(old.mentions) else (old, new)
        large.type, large.gender, large.named = kind, gender, better.named
        large.kb_id = large.kb_id or small.kb_id
        large.heard += small.heard
        large.mentions += small.mentions
        for moved in small.mentions:
            self[moved] = large

    def number(self, text: str) -> dict[int, Entity]:
        """Give each mention its entity's id, counted in order of first mention."""
        ids: dict[Referent, int] = {}
        animate = {r for m, r in self.items() if m.animate and m.person != 3}
        for mention, referent in self.items():
            mention.entity = ids.setdefault(referent, len(ids))
            if len(referent.mentions) > 1:
                acts = referent.type in ("person", "organisation", "group")
                mention.animate = acts or referent in animate
        return {
            i: Entity(_fullest_name(r, text) if r.named else None, r.type, r.kb_id or None)
            for r, i in ids.items()
        }


def _fullest_name(referent: Referent, text: str) -> str:
    cores = (mention.name.core for mention in referent.mentions if mention.name)
    names = (" ".join(text[core[0].start : core[-1].end].split()) for core in cores)
    return max(names, key=lambda name: (len(name), not name.isupper(), name))
