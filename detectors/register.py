"""Whether a stretch of text reads as a report or as an argument, judged from its neighbourhood."""

from __future__ import annotations

from collections import Counter

from implicata.detectors.matching import Matches
from implicata.detectors.scene import Scene
from implicata.detectors.words import Word
from implicata.rules.evidence import WRITER

_WINDOW = 3
"""How many sentences on each side are looked at."""


class Register:
    def __init__(self, scene: Scene, matches: dict[str, Matches]) -> None:
        self._count = len(scene.sentences)
        self._reports = Counter(word.sentence for word in matches["report"])
        signs = [word for name in ("editorial", "author", "obligation") for word in matches[name]]
        signs += (
            word
            for word, match in matches["sentiment"].items()
            if match.entry.score >= 0.6 and match.entry.frames & {"judges", "comments"}
        )
        self._remarks = Counter(w.sentence for w in signs if scene.voice(w) == WRITER)

    def reporting(self, word: Word) -> float:
        """From 0 to 1, by attributions, days of the week and percentages."""
        window = self._window(word)
        return min(2 * sum(self._reports[at] for at in window) / (len(window) + 1), 1)

    def arguing(self, word: Word) -> float:
        """From 0 to 1, by the writer's own remarks in the other sentences."""
        others = [at for at in self._window(word) if at != word.sentence]
        near = sum(min(self._remarks[at], 2) for at in others) / (2 * len(others) or 1)
        # An opinion piece argues throughout, also where it pauses to give the facts.
        return max(near, (len(self._remarks) - (word.sentence in self._remarks)) / self._count)

    def _window(self, word: Word) -> range:
        return range(max(word.sentence - _WINDOW, 0), min(word.sentence + _WINDOW + 1, self._count))
