"""One document as every detector sees it: its words, who is mentioned and who is speaking."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Protocol

from implicata.detectors.attribution import Attribution, Speaker
from implicata.detectors.coreference import Resolver
from implicata.detectors.headlines import mend_headlines
from implicata.detectors.mentions import Form, Mention, find_mentions
from implicata.detectors.referents import Entity
from implicata.detectors.targets import locate_targets
from implicata.detectors.words import Word, read_sentences, read_text, read_words
from implicata.lexicons.discourse import speech_verbs
from implicata.rules.evidence import Choice, Node, Span

if TYPE_CHECKING:
    from spacy.tokens import Doc

__all__ = ["Detector", "Entity", "Form", "Mention", "Scene"]


class Scene:
    """`speech` gives the kind of each speech verb by lemma, in place of the shipped list."""

    def __init__(
        self,
        doc: Doc,
        speech: Mapping[str, str] | None = None,
        targets: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.doc = doc
        self.words = read_words(doc)
        self.text = read_text(doc, self.words)
        self.sentences = read_sentences(self.words)
        mend_headlines(self.sentences)
        self.mentions, self._around = find_mentions(self.words)
        speech = speech_verbs() if speech is None else speech
        self._attribution = Attribution(self.text, self.words, self.sentences, self._around, speech)
        referents = Resolver(doc, self.words, self.mentions, self._attribution).resolve()
        self.entities = referents.number(self.text)
        self.spans: dict[Node, Span] = {}
        self.targets = locate_targets(self, targets)

    def node(self, word: Word, facet: str = "") -> Node:
        """The name in evidence of the mention, event or opinion that `word` heads.

        A `facet` names a second thing on the same word, such as a second opinion.
        """
        node = f"w{word.i}{facet}"
        if node not in self.spans:
            mention = self.mentions.get(word)
            first, last = (mention.first, mention.last) if mention else (word, word)
            self.spans[node] = self.span(first, last, word, mention.entity if mention else None)
        return node

    def span(self, first: Word, last: Word, head: Word, entity: int | None = None) -> Span:
        return Span(self.text[first.start : last.end], first.start, last.end, head.start, entity)

    def voice(self, word: Word) -> Node | None:
        """Whose words these are: the writer's, a speaker's, or None for an unknown speaker's."""
        return self._speaker_node(self._attribution.voice(word))

    def quoted(self, word: Word) -> bool:
        """Whether the word is in a quotation, a labelled turn or a signed post."""
        return self._attribution.passages[word.i] is not None

    def mention_at(self, word: Word) -> Mention | None:
        """The smallest mention that `word` is part of, or a relative pronoun's antecedent."""
        return self.mentions.get(word) or self._around.get(word)

    def holder(self, word: Word) -> Node | None:
        """The node for `word` as a source or an agent. "I" and "we" are whoever utters them."""
        mention = self.mention_at(word)
        if mention and mention.person == 1:
            return self._speaker_node(self._attribution.utterer(mention.head))
        return self._speaker_node(mention)

    def _speaker_node(self, speaker: Speaker) -> Node | None:
        return self.node(speaker.head) if isinstance(speaker, Mention) else speaker


class Detector(Protocol):
    def __call__(self, scene: Scene) -> Iterable[Choice]:
        """Propose scored alternatives about the nodes of `scene`."""
