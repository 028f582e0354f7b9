"""Whose words each word is. What stands in quote marks is never the writer's."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, TypeAlias

from implicata.detectors.mentions import Mention
from implicata.detectors.quotations import Paragraphs, Quotation, find_quotations
from implicata.detectors.reports import Cue, Reports
from implicata.detectors.turns import Turn, find_turns
from implicata.detectors.words import Word
from implicata.rules.evidence import WRITER

Speaker: TypeAlias = Mention | Literal["writer"] | None

_STOPS = frozenset(".!?")
_REACH = 60
"""In words: how far from a quotation its speaker is sought."""


@dataclass(slots=True, eq=False)
class Passage:
    """Someone's own words, from index `first` up to `end`."""

    first: int
    end: int
    speaker: Mention | None = None
    outer: Passage | None = None


class Attribution:
    def __init__(
        self,
        text: str,
        words: list[Word],
        sentences: list[list[Word]],
        around: Mapping[Word, Mention],
        speech: Mapping[str, str],
    ) -> None:
        self._text, self._words, self._around = text, words, around
        self._speech = speech
        self._starts = [word.start for word in words]
        self.paragraphs = Paragraphs(text)
        self._reports = Reports(sentences, around, speech)
        self.cues = {cue.word: cue for cue in self._reports.cues}
        self.passages: list[Passage | None] = [None] * len(words)
        """For each word, the innermost passage that holds it."""
        for turn in find_turns(text, self.paragraphs):
            self._add_turn(turn)
        quotations = {
            quotation: self._add(quotation.start, quotation.end)
            for quotation in find_quotations(text, self.paragraphs)
        }
        self._add_block_quotations()
        self._attribute(quotations)

    def utterer(self, word: Word) -> Speaker:
        """Who would be "I" at this word."""
        passage = self.passages[word.i]
        return passage.speaker if passage else WRITER

    def voice(self, word: Word) -> Speaker:
        cue = self._reports.frames.get(word)
        if cue is None or self.passages[cue.word.i] is not self.passages[word.i]:
            return self.utterer(word)
        if not cue.asserted:
            return None
        if cue.speaker and cue.speaker.person:
            if cue.speaker.person == 1:
                return self.utterer(cue.speaker.head)
            if cue.speaker.person == 2:
                return None
        return cue.speaker

    def _add(self, start: int, end: int, speaker: Mention | None = None) -> Passage:
        first, stop = bisect_left(self._starts, start), bisect_left(self._starts, end)
        if first and self._text[start : self._words[first - 1].end][1:2].isalpha():
            # The tokenizer left the opening mark inside a word.
            first -= 1
        outer = self.passages[first] if first < stop else None
        passage = Passage(first, stop, speaker, outer)
        self.passages[first:stop] = [passage] * (stop - first)
        return passage

    def _add_turn(self, turn: Turn) -> None:
        span = (bisect_left(self._starts, at) for at in (turn.speaker.start, turn.speaker.stop))
        label = self._words[slice(*span)]
        speaker = next(filter(None, map(self._around.get, reversed(label))), None)
        whole = speaker and label and speaker.first.i <= label[0].i + 1
        if turn.certain or (speaker and whole and speaker.type != "place" and speaker.animate):
            unnamed = len(turn.speaker) == 1
            self._add(turn.start, turn.end, None if unnamed else speaker)

    def _add_block_quotations(self) -> None:
        """A paragraph that follows "She wrote:" is hers, with or without marks."""
        for end, start, stop in zip(
            self.paragraphs.ends, self.paragraphs.starts[1:], self.paragraphs.ends[1:], strict=False
        ):
            first = bisect_left(self._starts, start)
            if self._text[end - 1 : end] == ":" and first < len(self._words):
                lead = self._lead(first, None)
                cues = [cue for cue in self._cues(lead) if cue.kind == "say" and not cue.complete]
                cues = [cue for cue in cues if cue.word.dep != "relcl" and cue.word.tag != "VB"]
                if (
                    cues
                    and not self.passages[first]
                    and self.utterer(cues[0].word) == WRITER
                    and not (cues[0].speaker and cues[0].speaker.person == 1)
                ):
                    self._add(start, stop, self._speaker(cues[0]))

    def _attribute(self, quotations: dict[Quotation, Passage]) -> None:
        for quotation, passage in quotations.items():
            inner = [w for w in self._words[passage.first : passage.end] if w.text[-1].isalnum()]
            if not inner:
                continue
            if quotation.continues:
                passage.speaker = quotations[quotation.continues].speaker
            passage.speaker = passage.speaker or self._find_speaker(passage, inner)
        for quotation, passage in reversed(quotations.items()):
            if quotation.continues:
                opening = quotations[quotation.continues]
                opening.speaker = opening.speaker or passage.speaker

    def _find_speaker(self, passage: Passage, inner: list[Word]) -> Mention | None:
        ending = self._text[inner[-1].end : self._words[passage.end - 1].end + 1]
        lead, tail = self._lead(passage.first, passage.outer), self._tail(passage)
        before, after = self._cues(lead), self._cues(tail)
        tagged = after and self._is_tag(after[0], tail, ending, bool(lead))
        if (
            not (tagged and after[0].speaker)
            and "." not in ending
            and (beside := self._beside(tail))
        ):
            for word in tail:
                self._reports.frames.pop(word, None)
            return self._speaker(beside)
        if tagged:
            return self._speaker(after[0])
        frames = filter(None, map(self._reports.frames.get, (inner[0], inner[-1])))
        for cue in frames:
            if self.passages[cue.word.i] is passage.outer and (cue.speaker or lead):
                return self._speaker(cue) if cue.asserted or cue.kind == "deny" else None
        if all(word.text[0].isupper() or len(word.text) < 4 for word in inner) and lead:
            # The title of a book or a programme, unless it is introduced as speech.
            return self._speaker(before[0]) if before and lead[0].text in ",:" else None
        if before:
            return self._speaker(next((cue for cue in before if cue.speaker), before[0]))
        if lead:
            if passage.outer and len(inner) < 4:
                return None
            return self._actor(lead) if len(inner) > 3 else None
        if after and "." not in ending:
            return self._speaker(after[0])
        return self._last_speaker(passage) if len(inner) > 2 or not tail else None

    def _beside(self, tail: list[Word]) -> Cue | None:
        """A tag that the parser has mangled, read by word order: "said Okafor", "Okafor notes"."""
        for i, verb in enumerate(tail[:5]):
            if self._speech.get(verb.lemma) == "say" and verb.lemma != verb.lower:
                near = tail[i - 1 : i] if i else tail[1:8]
                found = [
                    m
                    for m in map(self._around.get, near)
                    if (m and m.head.dep not in ("compound", "poss", "nmod")) or (m and i)
                ]
                if found and (not i or found[0].first is tail[0]):
                    return Cue(verb, "say", found[0])
        return None

    def _is_tag(self, cue: Cue, tail: list[Word], ending: str, embedded: bool) -> bool:
        """Whether the words after a quotation are its "she said"."""
        subject = cue.speaker and cue.speaker.head.head is cue.word
        if cue.word.dep in ("relcl", "acl") or tail[0].pos in ("CCONJ", "SCONJ"):
            return False
        if embedded and not (subject and cue.speaker and cue.speaker.head.i >= tail[0].i):
            return False
        own_content = any(c.dep == "ccomp" and c.i > cue.word.i for c in cue.word.children)
        if "," in ending:
            return cue.kind in ("say", "according") or not embedded
        if "." in ending and tail[0].text[0].isupper():
            return cue.kind == "say" and len(tail) < 6 and tail[-1].text == "." and not embedded
        return cue.kind in ("say", "according") and not own_content

    def _lead(self, first: int, outer: Passage | None) -> list[Word]:
        """The words of the same sentence before a quotation, nearest first."""
        lead: list[Word] = []
        for word in reversed(self._words[max(first - _REACH, 0) : first]):
            if word.text.isspace():
                if self._ends_paragraph(word) and (lead or self._words[word.i - 1].text != ":"):
                    break
            elif self._ends_sentence(word):
                break
            elif self.passages[word.i] is outer:
                if lead and word.sentence != lead[-1].sentence and word.text.endswith("."):
                    break
                lead.append(word)
        return lead if any(word.text[0].isalnum() for word in lead) else []

    def _tail(self, passage: Passage) -> list[Word]:
        tail = []
        for word in self._words[passage.end : passage.end + _REACH]:
            if self.passages[word.i] is not passage.outer or self._ends_paragraph(word):
                break
            if not word.text.isspace():
                tail.append(word)
            if self._ends_sentence(word):
                break
        return tail

    def _ends_sentence(self, word: Word) -> bool:
        """The parser's own boundaries often fall on the wrong side of a quote mark."""
        return word.text in _STOPS

    def _ends_paragraph(self, word: Word) -> bool:
        at = self.paragraphs.at
        return "\n" in word.text and at(word.end) != at(word.start - 1)

    def _cues(self, words: list[Word]) -> list[Cue]:
        """Verbs of the main clause come first, and nouns last."""
        cues = [self.cues[word] for word in words if word in self.cues]
        return sorted(
            (cue for cue in cues if cue.kind != "noun" or cue.speaker),
            key=lambda cue: (cue.kind == "noun", cue.word.dep in ("relcl", "acl")),
        )

    def _speaker(self, cue: Cue) -> Mention | None:
        speaker = cue.speaker
        if speaker and speaker.person == 1 and (passage := self.passages[speaker.head.i]):
            return passage.speaker
        return speaker if speaker and speaker.person != 2 else None

    def _actor(self, words: list[Word]) -> Mention | None:
        """The subject of the main clause, if it is someone who can speak."""
        for word in sorted(words, key=attrgetter("i")):
            if word.dep == "nsubj" and word.head.dep == "ROOT":
                mention = self._around.get(word)
                speaks = mention and mention.animate and mention.person not in (1, 2)
                return mention if speaks else None
        return None

    def _last_speaker(self, passage: Passage) -> Mention | None:
        """A quotation that stands alone goes on from the sentence before it."""
        at = passage.first
        new_paragraph = False
        while at and at > passage.first - _REACH and not self._words[at - 1].text[-1].isalnum():
            at -= 1
            new_paragraph |= self._ends_paragraph(self._words[at])
        if not at:
            return None
        previous = self.passages[at - 1]
        if previous and previous is not passage.outer:
            # In a dialogue, a question is answered by someone else.
            asked = "?" in self._text[self._words[at - 1].end : self._words[passage.first].start]
            while previous.outer and previous.outer is not passage.outer:
                previous = previous.outer
            return None if asked and new_paragraph else previous.speaker
        sentence = self._lead(at, passage.outer)
        spoken = [cue for cue in reversed(self._cues(sentence)) if cue.kind != "noun"]
        main = [cue for cue in spoken if cue.word not in self._reports.frames and cue.speaker]
        if main:
            cue = min(main, key=lambda cue: (cue.kind != "say", cue.word.dep != "ROOT"))
            return None if new_paragraph and cue.word.lemma == "ask" else self._speaker(cue)
        return self._actor(sentence)
