"""Which names name the same thing, by surname, short form or initials, and which only seem to."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from implicata.detectors.mentions import Mention
from implicata.detectors.names import EntityType, Name, key, noun_class
from implicata.detectors.referents import Referents
from implicata.detectors.words import Word
from implicata.lexicons.discourse import given_names, nouns

_MOST_NAMESAKES = 12


@dataclass(slots=True, eq=False)
class _Bearer:
    """One of the people who bear a surname."""

    first: Mention
    given: str = ""
    middle: str = ""
    generation: str = ""
    gender: str = ""
    titles: set[str] = field(default_factory=set)
    relative: bool = False
    """Introduced as someone's wife or son, and so not the one meant by the bare surname."""
    goes_by_surname: bool = False
    latest: Mention | None = None


def link_names(mentions: list[Mention], words: list[Word], referents: Referents) -> None:
    named = [(m, m.name, _keys(m.name)) for m in mentions if m.name]
    labels: defaultdict[tuple[str, ...], Counter[EntityType]] = defaultdict(Counter)
    surnames, first_names = set(), set()
    for mention, name, keys in named:
        # The tagger wavers between labels for one name. A title or a given name settles it.
        sure = mention.type == "person" and len(name.words) > 1
        labels[keys][mention.type] += len(named) if sure else mention.type != "other"
    people = {keys for keys, votes in labels.items() if votes.most_common(1)[0][0] == "person"}
    for _, name, keys in named:
        if keys in people and len(name.words) > 1:
            surnames.add(_split(keys)[1])
            first_names.add(keys[0])
    families: defaultdict[str, list[tuple[Mention, _Bearer]]] = defaultdict(list)
    others: dict[tuple[str, ...], Mention] = {}
    for mention, _, keys in named:
        known = len(keys) == 1 and (keys[0] in surnames or keys[0] in first_names)
        if (keys in people or known) and not (known and _is_not_person(mention)):
            mention.type = referents[mention].type = "person"
            mention.animate, mention.plural = True, False
            families[_split(keys)[1]].append((mention, _describe(mention, keys, words)))
        else:
            first = others.setdefault(keys, mention)
            referents[first].type = labels[keys].most_common(1)[0][0]
            referents.link(mention, first)
    bearers = {surname: _link_family(family, referents) for surname, family in families.items()}
    _link_short_forms(bearers, others, referents)


def _keys(name: Name) -> tuple[str, ...]:
    keys = "\0".join(key(word) for word in name.core if word.text != ",")
    return tuple(keys.replace("\0-\0", "-").split("\0"))


def _split(keys: tuple[str, ...]) -> tuple[tuple[str, ...], str, str]:
    """Given names, surname, and "jr" or the like."""
    last = nouns().get(keys[-1])
    if len(keys) > 1 and last and last.kind == "generation":
        return keys[:-2], keys[-2], keys[-1]
    return keys[:-1], keys[-1], ""


def _is_not_person(mention: Mention) -> bool:
    """A surname that here names a place, as in "in Washington"."""
    head = mention.head
    return mention.type == "place" and head.dep == "pobj" and head.head.lower in ("in", "near")


def _describe(mention: Mention, keys: tuple[str, ...], words: list[Word]) -> _Bearer:
    given, _, generation = _split(keys)
    bearer = _Bearer(mention, generation=generation, gender=mention.gender)
    if given:
        listed = given_names().get(given[0])
        bearer.given = listed.full if listed else given[0]
        bearer.middle = "".join(part if len(part) < 3 else part[0] for part in given[1:])
        bearer.relative = _is_relative(mention, words)
    elif mention.name and len(mention.name.words) == 1:
        bearer.gender = ""
    if mention.name:
        titles = mention.name.words[: -len(mention.name.core)]
        bearer.titles = {key(w)[:3] for w in titles if not noun_class(w).gender}
    return bearer


def _is_relative(mention: Mention, words: list[Word]) -> bool:
    """As in "his wife, Ada Okafor", "first lady Ada Okafor" and "Ada Okafor, his wife"."""
    near = words[max(mention.first.i - 3, 0) : mention.last.i]
    after = words[mention.last.i + 1 : mention.last.i + 7]
    if after and after[0].text == ",":
        near += [word for word in after if word.dep == "appos" and word.child("poss")]
    return any(noun_class(word).kind == "kin" or word.lower == "lady" for word in near)


def _agree(one: _Bearer, other: _Bearer) -> bool:
    def fit(a: str, b: str) -> bool:
        return not a or not b or a == b

    if not one.given and other.relative and one.titles - other.titles:
        # "President Okafor" is not the daughter, even if she is the only Okafor so far.
        return False
    if one.given and other.given:
        initial = min(len(one.given), len(other.given)) == 1 and one.given[0] == other.given[0]
        same = one.given == other.given or initial
        married = {one.gender, other.gender} == {"male", "female"}
        return (
            same
            and not married
            and fit(one.middle, other.middle)
            and (
                one.generation == other.generation or "jr" not in one.generation + other.generation
            )
        )
    return fit(one.gender, other.gender) and (
        not one.generation or one.generation == other.generation
    )


def _link_family(family: list[tuple[Mention, _Bearer]], referents: Referents) -> list[_Bearer]:
    bearers: list[_Bearer] = []
    for mention, new in family:
        fitting = [b for b in bearers[-_MOST_NAMESAKES:] if _agree(new, b)]
        found = _by_full_name(new, fitting) if new.given else _by_surname(new, fitting)
        if found is None and (new.given or not fitting):
            bearers.append(found := new)
        if found is None:
            continue
        referents.link(mention, found.first)
        referents[mention].gender = found.gender = found.gender or new.gender
        found.given, found.middle = found.given or new.given, found.middle or new.middle
        found.titles |= new.titles
        found.goes_by_surname |= not new.given and not new.generation
        found.latest = mention
    return bearers


def _by_full_name(new: _Bearer, fitting: list[_Bearer]) -> _Bearer | None:
    same = [b for b in fitting if b.given]
    if same:
        return next((b for b in same if b.middle == new.middle), same[-1])
    for bearer in fitting:
        # "President Okafor" may come before "Ada Okafor", but also before "his wife, Ada Okafor".
        headline = not bearer.first.head.sentence and not bearer.titles
        if not new.relative or headline or bearer.titles & new.titles:
            return bearer
    return None


def _by_surname(new: _Bearer, fitting: list[_Bearer]) -> _Bearer | None:
    if len(fitting) > 1 and new.gender:
        fitting = [b for b in fitting if b.gender == new.gender] or fitting
    if len(fitting) > 1 and new.titles:
        fitting = [b for b in fitting if b.titles & new.titles] or fitting
    if len(fitting) > 1:
        fitting = [b for b in fitting if not b.relative and b.generation != "jr"] or fitting
    if len(fitting) > 1:
        usual = [b for b in fitting if b.goes_by_surname]
        latest = max(fitting, key=lambda b: (b.latest or b.first).head.i)
        rival = (latest.latest or latest.first).head
        fresh = rival.dep == "nsubj" and new.first.head.sentence - rival.sentence < 2
        fitting = usual if latest in usual or not fresh else []
    return fitting[0] if len(fitting) == 1 else None


def _link_short_forms(
    bearers: dict[str, list[_Bearer]], others: dict[tuple[str, ...], Mention], referents: Referents
) -> None:
    """ "Ada" for Ada Okafor, "Acme" for Acme Holdings, "WHO" for the World Health Organization."""
    long: defaultdict[tuple[str, ...], list[Mention]] = defaultdict(list)
    short = dict(others)
    for surname, family in bearers.items():
        for bearer in family:
            full = (m.name for m in referents[bearer.first].mentions if m.name)
            if bearer.given and (name := next((n for n in full if len(n.core) > 1), None)):
                long[(key(name.core[0]),)].append(bearer.first)
            elif len(family) == 1 and not bearer.titles and not bearer.gender:
                short[(surname,)] = bearer.first
    for keys, mention in others.items():
        if len(keys) > 1 and mention.name:
            capitals = [word for word in mention.name.core if word.text[0].isupper()]
            initials = {"".join(w.lower[0] for w in part) for part in (capitals, mention.name.core)}
            long_forms: set[tuple[str, ...]] = {(form.upper(),) for form in initials}
            if noun_class(mention.name.core[-1]).kind == "company" or keys[-1] in (
                "group",
                "corporation",
                "company",
            ):
                long_forms.add(keys[:-1])
            for form in long_forms:
                long[form].append(mention)
    for keys, mention in short.items():
        acronym = mention.name and mention.name.core[0].text.isupper() and len(keys) == 1
        found = long.get(keys) or (long.get((keys[0].upper(),)) if acronym else None) or []
        if len(found) == 1 and len(keys[0]) > 1:
            referents.link(mention, found[0])
