"""Opinions that the text ascribes to someone: "praised", "is angry at", "her contempt for"."""

from __future__ import annotations

from implicata.detectors import clauses, roles
from implicata.detectors.events import Event
from implicata.detectors.matching import Match
from implicata.detectors.negation import doubt
from implicata.detectors.opinions import Opinion, can_hold, compose
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word
from implicata.lexicons.effects import load_effects

_NOT_TARGETS = ("DATE", "TIME", "MONEY", "PERCENT", "CARDINAL")
_VAGUE = ("in", "on", "to", "by")


def read_feeling(reading: Reading, match: Match, events: dict[Word, Event]) -> Opinion | None:
    word, entry = match.head, match.entry
    if doubt(reading, word) or _is_undone(word, events):
        return None
    if "stirs" in entry.frames:
        construction, (holders, targets) = "stirred feeling", _stirred(reading, match)
    elif entry.pos == "verb" or (word.pos == "VERB" and entry.pos != "adj"):
        construction, holders = "feeling verb", roles.agent(reading, word)
        targets = _of_verb(reading, match)
    elif entry.pos == "adj" or word.pos == "ADJ":
        construction, holders = "feeling adjective", roles.subject(reading, word)
        targets = _complements(reading, match, roles.copula(word))
        if not targets and word.dep != "amod" and holders and reading.has("author", holders[0][0]):
            earlier = clauses.previous(reading, word)
            targets = clauses.statements(reading, earlier, 0.75) if earlier in events else []
    else:
        construction, holders, targets = _of_noun(reading, match)
    if "person" in entry.frames and not _is_speech_act(reading, holders, targets):
        return None
    targets = [found for options in targets for found in _resolve(reading, options, word, events)]
    if not holders and word.dep == "ROOT" and word.tag != "VBN" and _opens(reading, word):
        # "Thank you" and "Love it" are the speaker's.
        named = roles.addressee(reading, word)
        others = [options for options in targets if options[0][0].lower != "you" or not named]
        targets = [[(named, roles.LIKELY)], *others] if named else others
        return compose(reading, match, "subjectless feeling", None, targets)
    construction = "wish" if "wants" in entry.frames else construction
    return compose(reading, match, construction, holders, targets)


def _opens(reading: Reading, word: Word) -> bool:
    return all(other.pos in ("PUNCT", "INTJ", "ADV") for other in reading.before(word, 3))


def _is_undone(word: Word, events: dict[Word, Event]) -> bool:
    """No feeling is stated in "refused to condemn" or "was made to praise"."""
    outer = events.get(word.head.head if word.dep == "pcomp" else word.head)
    if not (outer and outer.influencer and outer.theme[0][0] is word):
        return False
    return outer.bad > 0 or "forced" in outer.influencer.entry.frames


def _is_speech_act(reading: Reading, holders: Options, targets: list[Options]) -> bool:
    """Critics slam a minister or her plan, in words; a gale slams a door."""
    if not targets or (holders and not can_hold(reading, holders[0][0])):
        return False
    target = targets[0][0][0]
    return reading.animate(target) or any(
        reading.has(frame, target) for frame in ("expression", "act", "influencer")
    )


def _of_verb(reading: Reading, match: Match) -> list[Options]:
    verb = match.head
    theme = roles.theme(reading, verb, match)
    if not theme:
        return _complements(reading, match, verb)
    thing = theme[0][0]
    if "wants" in match.entry.frames:
        # In "urged the mayor to resign" the mayor is only addressed.
        wished = clauses.complement(verb) or (
            thing.child("acl", "relcl") if thing.pos == "PRON" else None
        )
        wished = wished or clauses.subordinate(verb, "to")
        if wished and (reading.animate(thing) or wished.dep != "advcl"):
            return clauses.statements(reading, wished)
        return (
            _complements(reading, match, verb) if reading.animate(thing) else _all(reading, theme)
        )
    if thing.lower == "it" and (when := clauses.subordinate(verb, "when", "that", "how")):
        return clauses.statements(reading, when)
    return _all(reading, theme) + _reasons(reading, verb, thing)


def _all(reading: Reading, options: Options) -> list[Options]:
    if options and roles.is_verb(options[0][0]):
        return clauses.statements(reading, *options[0])
    return roles.spread(reading, options)


def _reasons(reading: Reading, predicate: Word, thing: Word) -> list[Options]:
    """What someone is praised for or accused of is praised or blamed with them."""
    for governor in (predicate, thing):
        for child in governor.children[:REACH]:
            reason = child.child("pobj", "pcomp") if reading.has("reason", child) else None
            if not reason or reason is thing or reason.entity_type in _NOT_TARGETS:
                continue
            direct = governor is predicate or child.lower != "of"
            if roles.is_verb(reason) or (direct and reading.animate(thing)):
                return _all(reading, [(roles.core(reading, reason), roles.LIKELY)])
    because = clauses.subordinate(roles.copula(predicate), "because")
    return clauses.statements(reading, because, 0.85) if because else []


def _complements(reading: Reading, match: Match, verb: Word) -> list[Options]:
    """The target after a preposition, or the clause that says what the feeling is about."""
    word = match.head
    governors = (word,) if verb is word else (word, verb)
    links = [match.preposition] if match.preposition else []
    links += (
        child
        for governor in governors
        for child in governor.children[:REACH]
        if child.dep in ("prep", "agent", "dative") and child.i > word.i
        if reading.has("about", child) and _may_link(reading, word, child)
    )
    clause = clauses.complement(*governors)
    for link in links:
        thing = link.child("pobj", "pcomp")
        if not thing or thing.entity_type in _NOT_TARGETS or (clause and link.i > clause.i):
            continue
        if clause and (link.lower in (*_VAGUE, "at") or "wants" in match.entry.frames):
            break
        found = _all(reading, [(roles.core(reading, thing), roles.SURE)])
        return found + _reasons(reading, word, thing)
    clause = clause or clauses.subordinate(verb, "because", "when", "after")
    if not clause and word.pos == "VERB" and (quoted := word.child("ccomp")):
        return clauses.statements(reading, quoted, 0.7)
    return clauses.statements(reading, clause) if clause else []


def _may_link(reading: Reading, word: Word, preposition: Word) -> bool:
    """Prepositions of place and means give a target only right after a noun or adjective."""
    adjacent = preposition.i == word.i + 1
    if preposition.lower == "by":
        return word.pos != "NOUN" and word.dep in ("acomp", "ROOT", "ccomp", "conj")
    if preposition.lower in _VAGUE:
        place = preposition.child("pobj")
        located = preposition.lower == "in" and place and place.entity_type in ("GPE", "LOC", "FAC")
        return adjacent and not located and (word.pos != "VERB" or word.dep == "acomp")
    return adjacent or preposition.lower not in ("of", "at", "with")


def _stirred(reading: Reading, match: Match) -> tuple[Options, list[Options]]:
    verb = match.head
    holders = roles.theme(reading, verb, match)
    if roles.is_passive(verb):
        return holders, _complements(reading, match, roles.copula(verb))
    cause = roles.subject(reading, verb)
    if cause and cause[0][0].lower == "it" and (clause := clauses.complement(verb)):
        cause = [(clause, roles.SURE)]
    return holders, _all(reading, cause)


def _of_noun(reading: Reading, match: Match) -> tuple[str, Options, list[Options]]:
    noun, head = match.head, match.head.head
    owner, of = roles.owner(reading, noun), roles.preposition_object(noun, "of")
    if reading.animate(noun) and load_effects().classes(noun.lemma)[:1] == ("person",):
        # "Her critics" are against her.
        named = roles.subject(reading, noun) if noun.dep == "attr" else []
        named = named or [(head if noun.dep == "appos" else noun, roles.SURE)]
        return "partisan", named, _all(reading, [(of, roles.SURE)] if of else owner)
    if noun.dep == "pobj" and head.lower == "to" and head.i < head.head.i and (owner or of):
        # "To her delight, ..." is about the whole clause.
        holders = owner or [(of or noun, roles.LIKELY)]
        return "feeling about a clause", holders, clauses.statements(reading, roles.clause_of(head))
    verbs = (noun.child("relcl"), head if noun.dep == "dobj" else None)
    shown = next((verb for verb in verbs if verb and reading.has("displaying", verb)), None)
    defined = head if noun.dep == "nsubj" and head.lemma == "be" else None
    targets = _complements(reading, match, shown or defined or noun)
    holders = owner or _holder_of_noun(reading, noun, shown)
    if holders and not (targets or shown or owner) and noun.dep == "dobj":
        # In "the plan drew praise from nurses" the subject is the target.
        targets = _all(reading, [(word, 0.85) for word, _ in roles.agent(reading, head)[:1]])
    held = {word for word, _ in holders}
    return "feeling noun", holders, [options for options in targets if options[0][0] not in held]


def _holder_of_noun(reading: Reading, noun: Word, shown: Word | None) -> Options:
    head = noun.head
    origin = roles.preposition_object(noun, "from", "among")
    if origin := origin or (roles.preposition_object(head, "from") if noun.dep == "dobj" else None):
        return [(roles.core(reading, origin), roles.LIKELY)]
    if shown:
        return roles.agent(reading, shown)
    # Whoever marches "in support of" a cause supports it.
    manner = noun.dep == "pobj" and head.lower in ("in", "with") and roles.is_verb(head.head)
    return [(word, 0.85) for word, _ in roles.subject(reading, head.head)] if manner else []


def _resolve(
    reading: Reading, options: Options, word: Word, events: dict[Word, Event]
) -> list[Options]:
    """Replace "this" by the event that it points back to; "it" may be an event or a thing."""
    pronoun = options[0][0]
    if pronoun.pos not in ("PRON", "DET") or not reading.has("anaphor", pronoun):
        return [options]
    earlier = clauses.previous(reading, word)
    if pronoun.lower != "it":
        return clauses.statements(reading, earlier, 0.85) if earlier else [options]
    event = events.get(earlier) if earlier else None
    if event and event.sign and event.agent and (pronoun.dep != "dobj" or not event.theme):
        same_doer = roles.subject(reading, word)[:1] == event.agent[:1]
        if not same_doer and (event.word.sentence == word.sentence or event.strength > 0.5):
            return [[(event.word, 0.75), (pronoun, 0.2)]]
    return [options]
