"""Third-person pronouns, resolved by salience after Lappin and Leass (1994).

Agreement and binding rule candidates out. The rest are weighed by their factors, and a pronoun
is linked only if one entity clearly leads.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import exp

from implicata.detectors.agreement import agreement, pronoun_kind
from implicata.detectors.attribution import Attribution
from implicata.detectors.mentions import SUBJECTS, Mention
from implicata.detectors.referents import Referent, Referents
from implicata.detectors.words import Word
from implicata.lexicons.discourse import pronouns, salience_weights

_LEAST_SHARE = 0.4
_MARGIN = 1.3
"""The winner needs this share of all the weight, and this many times the runner-up's."""
_LOOK_BACK = 60
"""In mentions."""
_MOST_CANDIDATES = 10
_ROLES = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "dobj": "object",
    "dative": "object",
    "poss": "possessor",
    "pobj": "oblique",
    "attr": "predicate",
    "compound": "modifier",
    "nmod": "modifier",
}


class Salience:
    def __init__(
        self, mentions: Mapping[Word, Mention], referents: Referents, attribution: Attribution
    ) -> None:
        self._mentions, self._referents, self._attribution = mentions, referents, attribution
        self._ordered = list(mentions.values())
        self._speakers = {cue.speaker for cue in attribution.cues.values() if cue.kind == "say"}
        self._weights = salience_weights()
        told = {word.sentence for word in mentions if attribution.passages[word.i] is None}
        last = self._ordered[-1].head.sentence if mentions else 0
        self._told = list(accumulate(int(i in told) for i in range(last + 1)))

    def resolve(self, at: int) -> Mention | None:
        """The antecedent of the pronoun that is mention number `at`."""
        weight = self._weights.__getitem__
        pronoun = self._ordered[at]
        shares: defaultdict[Referent | None, float] = defaultdict(float)
        shares[None] = exp(weight(nobody(pronoun)))
        for candidate, factors in self.candidates(at):
            # "Okafor and Brandt" is no mention, but it can still be who "they" are.
            referent = None if factors[0] == "pair:they" else self._referents[candidate]
            shares[referent] += exp(sum(map(weight, factors)))
        best, *rivals = sorted(shares, key=shares.__getitem__, reverse=True)
        if best is None or shares[best] < _LEAST_SHARE * sum(shares.values()):
            return None
        return best.mentions[0] if shares[best] > _MARGIN * shares[rivals[0]] else None

    def candidates(self, at: int) -> Iterator[tuple[Mention, list[str]]]:
        pronoun = self._ordered[at]
        word = pronoun.head
        clause = _clause(word)
        subject = self._subject(clause)
        reflexive = pronouns()[word.lower].case == "reflexive"
        barred = set() if reflexive else self._barred(pronoun, subject)
        if reflexive and word.dep == "appos" and word.head in self._mentions:
            subject = self._mentions[word.head]
        earlier = self._ordered[max(at - _LOOK_BACK, 0) : at]
        reach = 6 if pronoun_kind(pronoun) == "he" else 2
        rank, seen_subject = 0, False
        for candidate in (*self._ahead(word), *reversed(earlier)):
            if self._distance(word, candidate.head) > reach or rank == _MOST_CANDIDATES:
                break
            referent = self._referents[candidate]
            if referent in barred or not (fit := agreement(pronoun, candidate, referent)):
                continue
            factors = [fit, *self._factors(pronoun, candidate, referent)]
            if candidate.head.i < word.i:
                factors.append(f"rank:{min(rank, 4)}")
                rank += 1
            if not seen_subject and candidate.head.dep in SUBJECTS and candidate.head.i < word.i:
                seen_subject = True
                factors.append("latest-subject")
            if candidate is subject:
                factors.append("binds-reflexive" if reflexive else "own-subject")
            yield candidate, factors

    def _distance(self, word: Word, earlier: Word) -> int:
        """In sentences. For the writer, a long quotation does not push its speaker away."""
        distance = word.sentence - earlier.sentence
        if distance > 1 and self._attribution.passages[word.i] is None:
            return max(self._told[word.sentence] - self._told[earlier.sentence], 1)
        return distance

    def _subject(self, verb: Word) -> Mention | None:
        for _ in range(4):
            if subject := verb.child(*SUBJECTS):
                relative = subject.tag in ("WP", "WDT") and verb.dep == "relcl"
                return self._mentions.get(verb.head if relative else subject)
            if verb.dep == "acl":
                return self._mentions.get(verb.head)
            if verb.dep == "xcomp" and (controller := verb.head.child("dobj")):
                return self._mentions.get(controller)
            if verb.dep not in ("conj", "xcomp", "advcl", "pcomp", "prep"):
                break
            verb = verb.head
        return None

    def _barred(self, pronoun: Mention, subject: Mention | None) -> set[Referent]:
        """In "Okafor praised her", or "her" in her own quoted words, she is someone else."""
        word = pronoun.head
        barred = [self._attribution.utterer(word)] if pronoun_kind(pronoun) == "he" else []
        verb = word.head.head if word.dep == "pobj" else word.head
        if word.dep in ("dobj", "dative", "pobj") and verb.pos == "VERB":
            if verb.child(*SUBJECTS) or (word.dep != "pobj" and verb.dep != "advcl"):
                barred.append(subject)
        elif word.dep in ("poss", "conj"):
            barred.append(self._mentions.get(word.head))
        elif word.dep in SUBJECTS and verb.dep == "relcl":
            barred.append(self._mentions.get(verb.head))
        return {self._referents[m] for m in barred if isinstance(m, Mention)}

    def _ahead(self, word: Word) -> Iterator[Mention]:
        """In "Before she left, Okafor spoke" the name is yet to come."""
        child = word
        for _ in range(10):
            parent = child.head
            subject = parent.child(*SUBJECTS)
            fronted = child.dep not in (*SUBJECTS, "ccomp") or (
                self._attribution.passages[word.i] is None and child.dep == "ccomp"
            )
            if fronted and subject and subject.i > word.i and subject in self._mentions:
                if self._mentions[subject].form != "pronoun":
                    yield self._mentions[subject]
                return
            child = parent

    def _factors(self, pronoun: Mention, candidate: Mention, referent: Referent) -> list[str]:
        word, head = pronoun.head, candidate.head
        anchor = head
        for _ in range(4):
            if anchor.dep in ("appos", "conj") and anchor.head in self._mentions:
                anchor = anchor.head
        role, own = _ROLES.get(anchor.dep, "other"), _own_role(word)
        distance = self._distance(word, head)
        place = "same" if not distance else "earlier"
        factors = [f"sentences:{min(distance, 3)}", f"{own}<{role}:{place}"]
        if head.i > word.i:
            factors = ["ahead"]
        elif not distance:
            gap = word.i - head.i
            factors.append(f"words:{'near' if gap < 5 else 'mid' if gap < 14 else 'far'}")
            if word.dep in SUBJECTS and word.head.dep == "ccomp" and word.head.head is anchor.head:
                factors.append("reports-it")
            if _commands(anchor, word):
                factors.append(f"commands:{'subject' if role == 'subject' else 'other'}")
        if role == "subject" and anchor.head.dep == "ROOT":
            factors.append(f"main-subject:{place}")
        if role == "oblique" and anchor.head.head.pos in ("NOUN", "PROPN"):
            factors.append("inside-noun-phrase")
        if head.dep == "conj" or head.child("conj"):
            factors.append("listed" if not pronoun.plural else "listed:they")
        if head.dep == "appos":
            factors.append("apposed")
        if pronoun_kind(pronoun) == "he":
            if candidate.name:
                factors.append("short-name" if len(candidate.name.core) == 1 else "full-name")
            else:
                factors.append("pronoun" if candidate.person else "noun")
        elif candidate.person:
            factors.append("pronoun:it-or-they")
        if head.head.lemma == word.head.lemma and anchor.dep == word.dep:
            factors.append("same-governor")
        if referent.heard > 1:
            factors.append("heard:twice" if referent.heard < 4 else "heard:often")
        if pronoun in self._speakers and candidate in self._speakers and distance:
            factors.append("speaks-again")
        passages = self._attribution.passages
        if passages[head.i] and passages[head.i] is not passages[word.i]:
            factors.append("quoted-elsewhere" if passages[word.i] else "quoted-only")
            if pronoun in self._speakers:
                factors.append("quoted-as-speaker")
        if pronoun in self._speakers and referent.type == "other":
            factors.append("thing-as-speaker")
        return factors


def nobody(pronoun: Mention) -> str:
    """The factor that stands for having no antecedent among the candidates."""
    kind = pronoun_kind(pronoun)
    if kind != "it":
        return f"nobody:{kind}"
    return f"nobody:it:{'copula' if pronoun.head.head.lemma == 'be' else _own_role(pronoun.head)}"


def _own_role(pronoun: Word) -> str:
    role = _ROLES.get(pronoun.dep)
    return role if role in ("subject", "possessor") else "object"


def _clause(word: Word) -> Word:
    for _ in range(6):
        word = word.head
        if word.pos in ("VERB", "AUX"):
            break
    return word


def _commands(candidate: Word, pronoun: Word) -> bool:
    """Whether the pronoun lies under the word that the candidate depends on."""
    for _ in range(10):
        pronoun = pronoun.head
        if pronoun is candidate.head:
            return True
    return False
