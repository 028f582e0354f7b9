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
from implicata.detectors.words import Word

if TYPE_CHECKING:
    from spacy.tokens import Doc


def resolve(
    doc: Doc, words: list[Word], mentions: Mapping[Word, Mention], attribution: Attribution
) -> Referents:
    referents = Referents(mentions.values())
    _link_by_knowledge_base(doc, mentions, referents)
    given = _link_given_clusters(doc, words, mentions, referents)
    own = {word: mention for word, mention in mentions.items() if mention not in given}
    link_names(list(mentions.values()), words, referents)
    link_appositions(own, referents)
    descriptions = Descriptions(words, mentions, referents)
    salience = Salience(mentions, referents, attribution)
    for at, mention in enumerate(mentions.values()):
        if mention in given:
            pass
        elif mention.form != "pronoun":
            descriptions.hear(mention)
        elif mention.person == 3 and (antecedent := salience.resolve(at)):
            referents.link(mention, antecedent)
        referents[mention].heard += 1
    _link_first_persons(own, attribution, referents)
    return referents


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
    mentions: Mapping[Word, Mention], attribution: Attribution, referents: Referents
) -> None:
    """ "I" is whoever utters it. "We" is a group, the same one within a passage."""
    first: dict[tuple[object, bool], Mention] = {}
    for word, mention in mentions.items():
        if mention.person == 1:
            speaker = attribution.utterer(word)
            if not isinstance(speaker, Mention) or mention.plural != speaker.plural:
                speaker = first.setdefault((attribution.passages[word.i], mention.plural), mention)
            referents.link(mention, speaker)
