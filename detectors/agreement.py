"""Whether a pronoun can mean a mention, by number, gender and the kind of thing it is."""

from __future__ import annotations

from implicata.detectors.mentions import Mention
from implicata.detectors.names import Name, noun_class
from implicata.detectors.referents import Referent


def pronoun_kind(pronoun: Mention) -> str:
    return "they" if pronoun.plural else "it" if pronoun.gender == "neuter" else "he"


def agreement(pronoun: Mention, candidate: Mention, referent: Referent) -> str | None:
    """The salience factor for how well the candidate fits, or None if it cannot be meant."""
    if candidate.form == "pronoun":
        same = candidate.gender == pronoun.gender and candidate.plural == pronoun.plural
        return f"agrees:{pronoun_kind(pronoun)}" if same and candidate.person == 3 else None
    kind = referent.type
    if pronoun.plural:
        if candidate.plural:
            return "agrees:they" if kind != "other" else "things:they"
        if candidate.animate and candidate.head.child("conj"):
            return "pair:they"
        return "collective:they" if kind in ("group", "organisation") else None
    if pronoun.gender == "neuter":
        if kind == "person" or (candidate.plural and not candidate.name):
            return None
        # "It is a disgrace" judges a deed or a thing more often than the body that did it.
        judged = pronoun.head.head.lemma == "be"
        return ("judged-body:it" if judged else "body:it") if candidate.animate else "agrees:it"
    if referent.gender in ("male", "female"):
        return "agrees:he" if referent.gender == pronoun.gender and not candidate.plural else None
    name = candidate.name
    if kind == "person":
        if name and len(name.core) > 1 and name.core[0].lower.endswith("a"):
            return f"ends-in-a:{pronoun.gender}"
        return f"person:{pronoun.gender}"
    if name and not referent.gender and candidate.first.lower != "the" and _may_be_person(name):
        return f"mistagged:{kind}"
    return None


def _may_be_person(name: Name) -> bool:
    """The tagger often takes an unfamiliar surname for a firm or a town."""
    last = name.core[-1]
    listed = noun_class(last).kind in ("organisation", "company", "place", "polity")
    return len(name.core) < 4 and not (listed or last.text.isupper() or last.lower == "house")
