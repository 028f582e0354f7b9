"""Whose words each word is. What stands in quote marks is never the writer's."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from typing import Literal, TypeAlias

from implicata.detectors.mentions import Mention
from implicata.detectors.quotations import Paragraphs, Quotation, find_quotations
from implicata.detectors.reports import find_frames
from implicata.detectors.speakers import Passage, SpeakerFinder
from implicata.detectors.speech_cues import Cue, CueFinder
from implicata.detectors.turns import Turn, find_turns
from implicata.detectors.words import Word
from implicata.rules.evidence import WRITER

Speaker: TypeAlias = Mention | Literal["writer"] | None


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
        self._starts = [word.start for word in words]
        self.cues: dict[Word, Cue] = {}
        self._frames: dict[Word, Cue] = {}
        find_cues = CueFinder(words, around, speech)
        for sentence in sentences:
            if cues := find_cues(sentence):
                self.cues.update((cue.word, cue) for cue in cues)
                self._frames.update(find_frames(sentence, cues))
        self.passages: list[Passage | None] = [None] * len(words)
        """For each word, the innermost passage that holds it."""
        paragraphs = Paragraphs(text)
        for turn in find_turns(text, paragraphs):
            self._add_turn(turn)
        quotations = {q: self._add(q.start, q.end) for q in find_quotations(text, paragraphs)}
        finder = SpeakerFinder(
            text, words, paragraphs, around, speech, self.cues, self._frames, self.passages
        )
        self._add_block_quotations(paragraphs, finder)
        _attribute(quotations, finder)

    def utterer(self, word: Word) -> Speaker:
        """Who would be "I" at this word."""
        passage = self.passages[word.i]
        return passage.speaker if passage else WRITER

    def voice(self, word: Word) -> Speaker:
        cue = self._frames.get(word)
        if cue is None or self.passages[cue.word.i] is not self.passages[word.i]:
            return self.utterer(word)
        if not cue.asserted:
            return None
        if cue.speaker and cue.speaker.person == 1:
            return self.utterer(cue.speaker.head)
        return None if cue.speaker and cue.speaker.person == 2 else cue.speaker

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
            unnamed = len(turn.speaker) < 2
            self._add(turn.start, turn.end, None if unnamed else speaker)

    def _add_block_quotations(self, paragraphs: Paragraphs, finder: SpeakerFinder) -> None:
        """A paragraph that follows "She wrote:" is hers, with or without marks."""
        for i, start in enumerate(paragraphs.starts[1:]):
            first = bisect_left(self._starts, start)
            introduced = self._text.endswith(":", 0, paragraphs.ends[i])
            unmarked = first < len(self._words) and not self.passages[first]
            if introduced and unmarked and (cue := finder.introducer(first)):
                self._add(start, paragraphs.ends[i + 1], cue.speaker)


def _attribute(quotations: dict[Quotation, Passage], finder: SpeakerFinder) -> None:
    """The paragraphs of one quotation share a speaker, who may be named in any of them."""
    for quotation, passage in quotations.items():
        continued = quotation.continues and quotations[quotation.continues].speaker
        passage.speaker = continued or finder.of_quotation(passage)
    for quotation, passage in reversed(quotations.items()):
        if quotation.continues:
            opening = quotations[quotation.continues]
            opening.speaker = opening.speaker or passage.speaker
