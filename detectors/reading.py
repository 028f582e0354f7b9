"""What the lexical detectors share about one document: its matches, and how to word evidence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from implicata.detectors.matching import Match, Matches
from implicata.detectors.register import Register
from implicata.detectors.scene import Scene
from implicata.detectors.words import Word
from implicata.lexicons.effects import load_effects
from implicata.rules.evidence import Atom, Choice, Node, Proposal, Sign, Span

REACH = 12
"""The most steps that any walk over the parse takes, which keeps an endless sentence linear."""

Options = list[tuple[Word, float]]
"""The words that may fill one role, with their probabilities, best first."""


class Reading:
    def __init__(self, scene: Scene, matches: dict[str, Matches]) -> None:
        self.scene = scene
        self.words = scene.words
        self.matches: dict[str, Matches] = defaultdict(dict, matches)
        self.register = Register(scene, self.matches)
        self.choices: list[Choice] = []
        self._covered: dict[str, Matches] = {}
        self._clauses: dict[str, Matches] = {}
        self._sentences: dict[str, dict[int, list[Match]]] = {}
        self._voiced: set[Node] = set()

    def root(self, sentence: int) -> Word:
        return self._roots.get(sentence) or self.scene.sentences[sentence][0]

    @cached_property
    def _roots(self) -> dict[int, Word]:
        return {word.sentence: word for word in self.words if word.head is word}

    def speaker(self, word: Word) -> Node | int | None:
        """The same value for all the words of one speaker, however the speaker is referred to."""
        voice = self.scene.voice(word)
        span = self.scene.spans.get(voice or "")
        return voice if span is None or span.entity is None else span.entity

    def has(self, name: str, word: Word) -> bool:
        """Whether `word` heads a match of this lexicon, or of this frame of cue."""
        return word in self.matches[name]

    def covering(self, name: str, word: Word) -> Match | None:
        """The match of which `word` is any part."""
        if name not in self._covered:
            matches = self.matches[name].values()
            self._covered[name] = {part: match for match in matches for part in match.words}
        return self._covered[name].get(word)

    def in_clause(self, name: str, predicate: Word) -> Match | None:
        """A cue whose nearest verb, or the noun that it modifies, is `predicate`."""
        if name not in self._clauses:
            clauses = self._clauses[name] = {}
            for match in self.matches[name].values():
                for word in islice(match.head.ancestors(), REACH):
                    clauses[word] = match
                    if word.pos in ("VERB", "AUX") and word not in match.words:
                        break
        return self._clauses[name].get(predicate)

    def in_sentence(self, name: str, sentence: int) -> list[Match]:
        if name not in self._sentences:
            sentences = self._sentences[name] = {}
            for match in self.matches[name].values():
                sentences.setdefault(match.head.sentence, []).append(match)
        return self._sentences[name].get(sentence, [])

    def before(self, word: Word, count: int) -> Iterator[Word]:
        """Up to `count` words of the same sentence, nearest first."""
        earlier = reversed(self.words[max(word.i - count, 0) : word.i])
        return (other for other in earlier if other.sentence == word.sentence)

    def after(self, word: Word, count: int) -> Iterator[Word]:
        later = self.words[word.i + 1 : word.i + 1 + count]
        return (other for other in later if other.sentence == word.sentence)

    def animate(self, word: Word) -> bool:
        mention = self.scene.mentions.get(word)
        if mention is None or mention.animate:
            return mention is not None
        classes = load_effects().classes(word.lemma)
        if word.pos == "PROPN":
            return mention.type == "other" and word.dep == "nsubj" and not classes
        return word.pos == "NOUN" and classes[:1] == ("person",)

    def entity(self, word: Word) -> int | None:
        mention = self.scene.mentions.get(word)
        return mention.entity if mention else None

    def unresolved(self, word: Word) -> bool:
        """Whether this is an "it" or a "this" that nothing else in the text is the same as."""
        if word.pos != "PRON" or self.animate(word):
            return False
        mention = self.scene.mentions.get(word)
        return mention is None or mention.entity not in self._named

    @cached_property
    def _named(self) -> set[int]:
        return {m.entity for m in self.scene.mentions.values() if m.form != "pronoun"}

    def cue(self, *words: Word) -> Span:
        first, last = min(words, key=_place), max(words, key=_place)
        return self.scene.span(first, last, words[0])

    def propose(
        self,
        detector: str,
        atom: tuple[str, *tuple[Node | Sign, ...]],
        score: float,
        reason: str,
        cue: Span,
        intensity: float | None = None,
    ) -> None:
        """Add a choice between one atom and nothing."""
        proposal = Proposal(
            Atom(atom[0], atom[1:]), round(score, 3), detector, reason, cue, intensity
        )
        self.choices.append((proposal,))

    def propose_role(self, role: str, node: Node, options: Options) -> None:
        """Add a choice among the words that may be the agent, theme, source or target of `node`."""
        name = self.actor if role in ("agent", "source") else self.scene.node
        fillers = {name(word): (word, p) for word, p in reversed(options)}
        choice = tuple(
            Proposal(Atom(role, (node, filler)), round(p, 3), "roles", "", self.cue(word))
            for filler, (word, p) in reversed(fillers.items())
            if filler
        )
        if choice:
            self.choices.append(choice)

    def actor(self, word: Word) -> Node | None:
        """The node of someone who acts or feels. "I" is whoever says it, who may be unknown."""
        mention = self.scene.mentions.get(word)
        return self.scene.holder(word) if mention else self.scene.node(word)

    def propose_voice(self, node: Node, word: Word) -> None:
        if node not in self._voiced and (voice := self.scene.voice(word)):
            self._voiced.add(node)
            self.propose("speakers", ("voice", node, voice), 1, "whose words", self.cue(word))


def _place(word: Word) -> int:
    return word.i
