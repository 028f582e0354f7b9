"""Gathers mentions into entities. A mention that could mean two things keeps one of its own."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from implicata.detectors.attribution import Attribution
from implicata.detectors.descriptions import Descriptions, link_appositions
from implicata.detectors.mentions import Mention
from implicata.detectors.namesakes import link_names
from implicata.detectors.referents import Referents
from implicata.detectors.salience import Salience
from implicata.detectors.speakers import Passage
from implicata.detectors.words import Word

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Resolver:
    """Names are linked across the whole text first. The rest is heard in text order."""

    def __init__(
        self,
        doc: Doc,
        words: list[Word],
        mentions: Mapping[Word, Mention],
        attribution: Attribution,
    ) -> None:
        self._mentions, self._attribution = mentions, attribution
        self.referents = referents = Referents(mentions.values())
        _link_by_knowledge_base(doc, mentions, referents)
        self._given = _link_given_clusters(doc, words, mentions, referents)
        link_names(list(mentions.values()), words, referents)
        link_appositions(mentions, referents)
        self._descriptions = Descriptions(words, mentions, referents)
        self.salience = Salience(mentions, referents, attribution)

    def resolve(self) -> Referents:
        for at, mention in enumerate(self._mentions.values()):
            self.hear(at, mention)
        own = [m for m in self._mentions.values() if m.person == 1 and m not in self._given]
        _link_first_persons(own, self._attribution, self.referents)
        return self.referents

    def hear(self, at: int, mention: Mention) -> None:
        antecedent = None
        if mention.form != "pronoun":
            antecedent = self._descriptions.hear(mention)
        elif mention.person == 3:
            antecedent = self.salience.resolve(at)
        if antecedent and mention not in self._given:
            self.referents.link(mention, antecedent)
        self.referents[mention].heard += 1


def _link_by_knowledge_base(
    doc: Doc, mentions: Mapping[Word, Mention], referents: Referents
) -> None:
    ids = doc.to_array("ENT_KB_ID")
    first: dict[str, Mention] = {}
    for word, mention in mentions.items() if ids.any() else ():
        kb_id = doc.vocab.strings[int(ids[word.i])]
        if kb_id and kb_id != "NIL":
            referents[mention].kb_id = kb_id
            referents.link(mention, first.setdefault(kb_id, mention))


def _link_given_clusters(
    doc: Doc, words: list[Word], mentions: Mapping[Word, Mention], referents: Referents
) -> set[Mention]:
    """The mentions that the pipeline's own coreference has placed."""
    given: set[Mention] = set()
    for name, cluster in doc.spans.items():
        if name.startswith("coref_clusters"):
            found = (mentions.get(words[span.root.i]) for span in cluster if len(span))
            members = [mention for mention in found if mention]
            for member in members:
                referents.link(member, members[0])
            given.update(members)
    return given


def _link_first_persons(
    pronouns: list[Mention], attribution: Attribution, referents: Referents
) -> None:
    """A speaker's "I" is the speaker. One person's "we" is a group, the same within a passage."""
    first: dict[tuple[Passage | None, bool], Mention] = {}
    for pronoun in pronouns:
        speaker = attribution.utterer(pronoun.head)
        if not isinstance(speaker, Mention) or pronoun.plural == (
            referents[speaker].type == "person"
        ):
            passage = attribution.passages[pronoun.head.i]
            speaker = first.setdefault((passage, pronoun.plural), pronoun)
        referents.link(pronoun, speaker)
