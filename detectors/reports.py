"""Reported speech and thought: which words the parse puts in whose mouth."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from implicata.detectors.mentions import Mention
from implicata.detectors.names import noun_class
from implicata.detectors.words import Word
from implicata.lexicons.discourse import pronouns

_CLAUSES = ("ccomp", "advcl", "conj", "dep", "parataxis", "csubj")
_SHARES_SUBJECT = ("conj", "advcl", "xcomp", "pcomp", "prep", "acomp", "dep")
_GROUNDS = ("of", "for", "as", "over", "with", "to")
_INFERENCES = ("suggest", "imply", "signal", "point", "continue", "add", "confirm", "threaten")
"""With a thing as subject these report no speech: "This suggests that ..." is the writer's."""
_SCHEDULES = ("expect", "ask", "tell", "charge")
_LONGEST_LOOSE = 60
_FARTHEST = 8


@dataclass(slots=True, eq=False)
class Cue:
    """A word such as "said" or "according", with its speaker if the text gives one."""

    word: Word
    kind: str
    speaker: Mention | None
    asserted: bool = True
    """False in "never said that" and "denied that", whose content is nobody's view."""
    complete: bool = False
    """Whether what was said stands in the same sentence."""


class Reports:
    """`cues` in text order, and `frames`: for each word, the cue of the innermost report."""

    def __init__(
        self, sentences: list[list[Word]], around: Mapping[Word, Mention], speech: Mapping[str, str]
    ) -> None:
        self._around = around
        self.cues: list[Cue] = []
        self.frames: dict[Word, Cue] = {}
        for sentence in sentences:
            cues = [
                cue
                for word in sentence
                if (word.lemma in speech or word.lower in speech or word.lower == "according")
                and (cue := self._cue(word, speech.get(word.lemma) or speech.get(word.lower, "")))
            ]
            if cues:
                self.cues += cues
                self._spread(sentence, cues)

    def _cue(self, word: Word, kind: str) -> Cue | None:
        if word.lower == "according":
            source = (word.child("prep") or word).child("pobj")
            return Cue(word, "according", self._author(source)) if source else None
        if word.pos == "NOUN":
            if kind == "charge" and word.lemma not in ("charge", "view"):
                return None
            if kind == "deny" and any(child.lower in ("no", "little") for child in word.children):
                return None
            if word.lemma in ("view", "opinion") and word.head.lower == "in" and word.child("poss"):
                return Cue(word.head, "according", self._owner(word))
            return Cue(word, "noun", self._owner(word), kind != "deny")
        if kind == "noun" or word.pos not in ("VERB", "ADJ") or word.dep == "amod":
            return None
        if word.lemma in ("see", "cast", "paint", "view") and not _preposition(word, "as"):
            return None
        subject = self.subject(word)
        speaker = self._author(subject)
        if speaker and _is_mute(speaker) and (kind != "say" or word.lemma in _INFERENCES):
            return None
        if word.lemma in _SCHEDULES and word.tag == "VBN" and word.child("xcomp"):
            return None
        negated = _is_negated(word, subject)
        if (kind == "deny" and negated) or (word.tag == "VB" and not speaker):
            # "Nobody can deny that", "note that" and "it is fair to say" lead to one's own view.
            return None
        if speaker and speaker.form == "pronoun" and _is_mute(speaker):
            speaker = None
        return Cue(word, kind, speaker, kind != "deny" and not negated)

    def subject(self, verb: Word) -> Word | None:
        """Who does it, also where the verb borrows its subject, as in "left, saying that"."""
        if agent := verb.child("agent"):
            return agent.child("pobj")
        if verb.pos == "VERB" and verb.child("auxpass") and verb.lemma != "convince":
            return None
        if verb.tag == "VBN" and verb.dep in ("acl", "advcl") and not verb.child("aux"):
            return None
        if verb.tag in ("VBD", "VBZ") and not verb.child("nsubj"):
            # In '"No," said Okafor' the parser may take the speaker for an object.
            after = verb.child("dobj", "npadvmod", "attr", "oprd")
            if after and verb.lemma == "say" and verb.dep != "conj" and after.i > verb.i:
                return after
        for borrowed in range(_FARTHEST):
            subjects = [c for c in verb.children if c.dep in ("nsubj", "nsubjpass")]
            if subjects:
                mention = self._around.get(subjects[-1])
                # In "argues that the cuts hurt, and has vowed", the cuts have not vowed.
                if not (borrowed and verb.dep == "ccomp" and mention and _is_mute(mention)):
                    return subjects[-1]
            if verb.dep in ("acl", "relcl"):
                return verb.head
            if verb.dep not in _SHARES_SUBJECT and not subjects:
                break
            if verb.dep == "xcomp" and verb.head.lemma == "be":
                break
            if verb.dep == "xcomp" and (controller := verb.head.child("dobj")):
                return controller
            verb = verb.head
        return None

    def _author(self, word: Word | None) -> Mention | None:
        """The mention at `word`; for "Okafor's letter", Okafor."""
        if word is None:
            return None
        if noun_class(word).kind == "text" and (owner := self._owner(word)):
            return owner
        if word.pos == "NUM" and (whole := _preposition(word, "of")):
            word = whole.child("pobj") or word
        return self._around.get(word)

    def _owner(self, noun: Word) -> Mention | None:
        source = _preposition(noun, "by", "from")
        owner = noun.child("poss") or (source and source.child("pobj"))
        if not owner and noun.dep == "dobj" and noun.head.lemma in ("make", "express", "voice"):
            owner = self.subject(noun.head)
        return self._around.get(owner) if owner else None

    def _spread(self, sentence: list[Word], cues: list[Cue]) -> None:
        """One walk down the tree, in which a report's frame passes to all that hangs from it."""
        opens: dict[Word, Cue] = {}
        asides: dict[Word, Cue] = {}
        roots = [word for word in sentence if word.head is word]
        for cue in cues:
            content = _content(cue, sentence)
            cue.complete = bool(content)
            opens.update(dict.fromkeys(content, cue))
            if not content and (host := _host(cue, sentence, roots)):
                opens.setdefault(host, cue)
                asides[cue.word] = cue
        outside: dict[Cue, Cue | None] = {}
        stack: list[tuple[Word, Cue | None]] = [(root, None) for root in roots]
        while stack:
            word, frame = stack.pop()
            if word in opens:
                outside[opens[word]], frame = frame, opens[word]
            elif word in asides and frame is asides[word]:
                frame = outside[frame]
            if frame:
                self.frames[word] = frame
            for child in word.children:
                stack.append((child, frame))
        self._spread_loosely(sentence, [c for c in cues if not c.complete and c.word not in asides])

    def _spread_loosely(self, sentence: list[Word], empty: list[Cue]) -> None:
        """Where the parse gives "said" no clause and yet one follows, the rest is the report."""
        for cue in empty:
            if cue.word.lemma == "say" and cue.word.pos == "VERB" and cue.speaker:
                after = cue.word.i - sentence[0].i + 1
                rest = sentence[after : after + _LONGEST_LOOSE]
                inverted = cue.speaker.head.i > cue.word.i
                if (
                    rest
                    and not inverted
                    and (rest[0].pos not in ("PUNCT", "ADP") or rest[0].text == ":")
                    and any(w.dep == "nsubj" or w.tag in ("VBZ", "VBD", "VBP", "MD") for w in rest)
                    and cue.word.dep != "relcl"
                ):
                    outer = self.frames.get(cue.word)
                    self.frames.update((w, cue) for w in rest if self.frames.get(w) is outer)
                    return


def _preposition(word: Word, *wanted: str) -> Word | None:
    return next((c for c in word.children if c.dep == "prep" and c.lower in wanted), None)


def _is_mute(mention: Mention) -> bool:
    speaks = mention.animate or mention.name or mention.person
    return not speaks and noun_class(mention.head).kind != "text"


def _is_negated(verb: Word, subject: Word | None) -> bool:
    if verb.dep == "xcomp" and verb.head.lemma in ("decline", "refuse", "fail"):
        return True
    if subject:
        pronoun, article = pronouns().get(subject.lower), subject.child("det")
        if (pronoun and pronoun.case == "negative") or (article and article.lower == "no"):
            return True
    return any(child.dep == "neg" and child.i < verb.i for child in verb.children)


def _content(cue: Cue, sentence: list[Word]) -> list[Word]:
    """The dependents of the cue that hold what was said."""
    word = cue.word
    if cue.kind == "according":
        return []
    if cue.kind == "noun":
        clauses = [c for c in word.children if c.dep in ("acl", "ccomp") and c.child("mark")]
        charged = word.lemma in ("accusation", "allegation", "charge", "claim", "suspicion")
        return clauses + [c for c in word.children if charged and c.lower == "of"]
    content = []
    speaker = cue.speaker.first.i if cue.speaker else word.i
    fronted = cue.kind != "charge" and _follows_comma(min(speaker, word.i), sentence)
    for child in word.children:
        if child.dep == "ccomp":
            reported = child.i > word.i or fronted
        elif child.dep in ("conj", "advcl") and child.i > word.i and cue.kind != "charge":
            reported = _goes_on(child, content, sentence)
        elif child.dep == "xcomp":
            reported = word.lemma not in ("continue", "agree")
        else:
            reported = child.dep == "oprd" or (cue.kind == "charge" and _is_ground(child, word))
        if reported:
            content.append(child)
    if cue.kind == "charge":
        # "accused him of fraud": the parser often hangs the charge on the accused.
        if accused := word.child("dobj"):
            content += [c for c in accused.children if _is_ground(c, word)]
    elif fronted and all(child.i < word.i for child in content):
        # In "If it rains, we stop, she said" all that comes before the tag is hers.
        before = [c for c in word.children if c.i < speaker and c.i < word.i]
        if content or (word.lemma == "say" and any(c.dep in _CLAUSES for c in before)):
            return [c for c in before if not cue.speaker or c is not cue.speaker.head]
    return content


def _goes_on(clause: Word, content: list[Word], sentence: list[Word]) -> bool:
    """Whether a clause that the parser hung on "said" belongs to the report before it."""
    mark, subject = clause.child("mark"), clause.child("nsubj", "nsubjpass", "expl")
    if mark and mark.lower == "that":
        return True
    if not content or content[-1].i < clause.head.i or not subject:
        return False
    if clause.dep == "advcl":
        return bool(mark and mark.lower in ("because", "if", "unless", "until", "so"))
    joint = clause.head.child("cc")
    return bool(joint and sentence[joint.i - 1 - sentence[0].i].text not in (",", ";"))


def _is_ground(child: Word, verb: Word) -> bool:
    if child.i < verb.i or child.lower not in _GROUNDS or child.dep != "prep":
        return child.dep == "advcl" and any(c.lower == "as" for c in child.children[:1])
    only = {"of": ("accuse", "suspect"), "with": ("charge", "credit"), "to": ("liken",)}
    return verb.lemma in only.get(child.lower, (verb.lemma,))


def _follows_comma(i: int, sentence: list[Word]) -> bool:
    at = i - sentence[0].i
    return any(word.text in (",", "?", "!", "—", "--") for word in sentence[max(at - 4, 0) : at])


def _host(cue: Cue, sentence: list[Word], roots: list[Word]) -> Word | None:
    """The clause that an aside reports: "The plan, she said, is doomed"."""
    word = cue.word
    if word.head is word:
        return None
    if cue.kind == "according":
        host = word.head
        for _ in range(_FARTHEST):
            if host.dep in ("ROOT", "ccomp", "relcl"):
                break
            host = host.head
        return host
    if cue.kind not in ("say", "think") or not word.child("nsubj") or not cue.speaker:
        return None
    if word.dep == "parataxis":
        return word.head
    start = min(cue.speaker.first.i, word.i)
    bare = not word.child("dobj", "mark") and word.dep not in ("relcl", "acl")
    if bare and cue.kind == "say" and start > sentence[0].i:
        after_comma = sentence[start - sentence[0].i - 1].text == ","
        return roots[0] if after_comma and roots and cue.speaker.head.head is word else None
    return None
