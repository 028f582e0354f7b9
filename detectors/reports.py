"""Reported speech and thought: which words the parse puts in whose mouth."""

from __future__ import annotations

from implicata.detectors.names import noun_class
from implicata.detectors.speech_cues import Cue
from implicata.detectors.words import Word

_CLAUSES = ("ccomp", "advcl", "conj", "dep", "parataxis", "csubj")
_GROUNDS = ("of", "for", "as", "over", "with", "to")
_FINITE = ("VBZ", "VBD", "VBP", "MD")
_LONGEST_LOOSE = 60
_FARTHEST = 8


def find_frames(sentence: list[Word], cues: list[Cue]) -> dict[Word, Cue]:
    """For each reported word, the cue of the innermost report. One walk down the tree."""
    opens: dict[Word, Cue] = {}
    closes: dict[Word, Cue] = {}
    roots = [word for word in sentence if word.head is word]
    for cue in cues:
        content = _content(cue, sentence)
        cue.complete = bool(content)
        opens.update(dict.fromkeys(content, cue))
        if not content and (host := _host(cue, sentence, roots)) and host not in opens:
            opens[host] = cue
            closes.update(dict.fromkeys([cue.word, *_after_aside(cue.word, host)], cue))
    frames: dict[Word, Cue] = {}
    outside: dict[Cue, Cue | None] = {}
    stack: list[tuple[Word, Cue | None]] = [(root, None) for root in roots]
    while stack:
        word, frame = stack.pop()
        if word in opens:
            outside[opens[word]], frame = frame, opens[word]
        elif frame and closes.get(word) is frame:
            frame = outside[frame]
        if frame:
            frames[word] = frame
        for child in word.children:
            stack.append((child, frame))
    for cue in cues:
        if not cue.complete and cue.word not in closes:
            outer = frames.get(cue.word)
            frames.update((w, cue) for w in _loose_content(cue, sentence) if frames.get(w) is outer)
    return frames


def _after_aside(aside: Word, host: Word) -> list[Word]:
    """In "It is bad, she says, but I like it" the last clause is the writer's again."""
    later = [child for child in host.children if child.i > aside.i > host.i]
    clauses = [child for child in later if child.dep == "conj" and child.child("nsubj")]
    return clauses and [*clauses, *(child for child in later if child.dep == "cc")]


def _loose_content(cue: Cue, sentence: list[Word]) -> list[Word]:
    """Where the parse gives "said" no clause and yet one follows, the rest is the report."""
    word = cue.word
    if (word.lemma, word.pos) != ("say", "VERB") or word.dep == "relcl":
        return []
    after = word.i - sentence[0].i + 1
    rest = sentence[after : after + _LONGEST_LOOSE]
    if not rest or not cue.speaker or cue.speaker.head.i > word.i:
        return []
    runs_on = rest[0].pos not in ("PUNCT", "ADP") or rest[0].text == ":"
    return rest if runs_on and any(w.dep == "nsubj" or w.tag in _FINITE for w in rest) else []


def _content(cue: Cue, sentence: list[Word]) -> list[Word]:
    """The dependents of the cue that hold what was said."""
    word = cue.word
    if cue.kind == "according":
        return []
    if cue.kind == "noun":
        clauses = [c for c in word.children if c.dep in ("acl", "ccomp") and c.child("mark")]
        charged = word.lemma in ("accusation", "allegation", "charge", "claim", "suspicion")
        return clauses + [c for c in word.children if charged and c.lower == "of"]
    content: list[Word] = []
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
        accused = word.child("dobj")
        if accused and (
            accused.pos != "NOUN" or noun_class(accused).kind or word.lemma == "accuse"
        ):
            content += [c for c in accused.children if _is_ground(c, word)]
        elif accused:
            content += [c for c in accused.children if c.lower == "as" and _is_ground(c, word)]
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
        last = cue.speaker.last.i if cue.speaker else word.i
        closing = _follows_comma(word.i, sentence) and sentence[-1].i - last < 3
        for _ in range(_FARTHEST):
            if host.dep == "ROOT" or (host.dep in ("ccomp", "relcl") and not closing):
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
