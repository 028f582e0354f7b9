"""Gives each mention the name that its entity has across the corpus: by alias, else by link."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from unicodedata import normalize

from implicata.lexicons.discourse import gender_of_name
from implicata.results import Entity
from implicata.study.aliases import Alias, Aliases
from implicata.study.errors import StudyError
from implicata.study.links import Links
from implicata.study.names import gender_of_title, name_key, printable
from implicata.study.records import Mention, Offsets, Record

UNCLEAR = " (unclear)"
"""Follows a bare surname that several people bear."""

_QUALIFIED = re.compile(r"\s+of\b")


class Directory:
    """`known` gives the name and the type of each knowledge-base id."""

    def __init__(
        self, links: Links, aliases: Aliases, known: Mapping[str, tuple[str, str]]
    ) -> None:
        self.links, self.aliases = links, aliases
        self._known = {kb_id: name for kb_id, (name, _) in known.items()}
        self._asked: dict[str, str] = {}
        """Descriptions that the user has asked about, such as "the police"."""
        self._endings = {end for row in aliases.rows if row.same for end in _endings(row.alias)}
        """Most mentions can be told from every alias by their last letters, which is quick."""
        self._settled: dict[str, str] = {}
        """Names that mean the same in every article."""
        self._exclusions = [row for rows in aliases.apart.values() for row in rows if row.alias]
        self._aliases_of: defaultdict[str, list[str]] = defaultdict(list)
        for key, rows in aliases.same.items():
            self._aliases_of[rows[0].entity].append(key)
        for name, kind in known.values():
            links.type.setdefault(name_key(name), kind)
        self._listed_forms: defaultdict[str, list[str]] = defaultdict(list)
        for key in (*aliases.entities, *aliases.same):
            if key in links.usual:
                self._listed_forms[links.usual[key]].append(key)

    def find(self, asked: str) -> str:
        """The entity that a user means. What is no one's name is looked for as a description."""
        key = name_key(asked)
        if asked in self._known or asked in self._known.values():
            return self._known.get(asked, asked)
        if asked.endswith(UNCLEAR):
            return self.links.spelling.get(key.removesuffix(UNCLEAR), key) + UNCLEAR
        meant = sorted({row.entity for row in self.aliases.same.get(key, ())})
        if not meant and (key in self.links.spelling or key in self.aliases.entities):
            meant = [self._name(key, "person", None)]
            if meant[0].endswith(UNCLEAR):
                meant[:0] = [self._name(k, "person", None) for k, _ in self.links.bearers(key)[:4]]
        if len(meant) > 1:
            choices = ", ".join(map(repr, meant))
            raise StudyError(f"{asked!r} may be any of {choices}; name one of them")
        if meant:
            return meant[0]
        self._endings |= _endings(asked)
        return self._asked.setdefault(key, printable(asked))

    def unknown(self, name: str) -> StudyError | None:
        """The error for a name that has turned up nowhere, unless the corpus has it elsewhere."""
        key = name_key(name)
        if key not in self._asked:
            return None
        common = [k for k, _ in self.links.articles.most_common(2000)]
        parts = (key, key.rpartition(" ")[2])
        near = [match for part in parts for match in get_close_matches(part, common, 1, 0.75)]
        names = dict.fromkeys(repr(self._name(k, "person", None)) for k in near)
        remedy = f"try {' or '.join(names)}" if names else "`implicata entities` lists the names"
        return StudyError(f"nothing is called {name!r} in these results; {remedy}")

    def type_of(self, name: str) -> str:
        """The type that most articles give it."""
        if name.endswith(UNCLEAR):
            return "person"
        key = name_key(name)
        keys = key, *self._aliases_of.get(name, ())
        return next(filter(None, map(self.links.type.get, keys)), "other")

    def name_mentions(self, record: Record, day: date | None) -> dict[Offsets, str]:
        """In the order of the text. Mentions of what has no name are left out."""
        settled = self._settled.get
        names: dict[int | None, str] = {
            e.id: (not e.kb_id and settled(e.name)) or self._name_entity(e, record, day)
            for e in record.entities
        }
        if self._endings:
            self._name_descriptions(record, day, names)
        named = {(m.start, m.end): names[m.entity] for m in record.mentions if m.entity in names}
        if rows := [r for r in self._exclusions if r.holds_on(day) and r.entity in names.values()]:
            folded = record.text.casefold()
            for row in rows:
                if all(word in folded for word in row.alias.casefold().split()):
                    _strike_out(row, record.text, named)
        return named

    def _name_entity(self, entity: Entity, record: Record, day: date | None) -> str:
        if entity.kb_id:
            name = self._known[entity.kb_id]
            return self.aliases.entity_for(name_key(name), day) or name
        key = name_key(entity.name)
        if self.links.bearers(key) or (key in self.aliases.same and " " not in key):
            forms = [m for m in record.mentions if m.entity == entity.id and m.form == "name"]
            return self._name(key, entity.type, day, dict.fromkeys(name_key(m.text) for m in forms))
        name = self._name(key, entity.type, day)
        if key not in self.aliases.same and self.links.usual.get(key) not in self._listed_forms:
            self._settled[entity.name] = name
        return name

    def _name(self, key: str, kind: str, day: date | None, forms: Iterable[str] = ()) -> str:
        """`forms` are those of a short name in one article, such as "mrs okafor"."""
        gender = next(filter(None, map(gender_of_title, forms)), "")
        for form in forms:
            if form != key and (row := self.aliases.row_for(form, day)):
                return row.entity
        listed = self.aliases.entity_for(key, day)
        if listed and (not gender or gender_of_name(name_key(listed)) in (gender, "")):
            return listed
        own = self.links.spelling.get(key, key)
        full = self.links.usual.get(key)
        if self.links.bearers(key) and (kind == "person" or not self.links.is_also_a_thing(key)):
            own, full = own + UNCLEAR, self.links.bearer(key, gender)
        if full is None:
            return own
        # An alias for one form of a full name holds for its other forms.
        entries = (
            self.aliases.entity_for(k, day) for k in (full, *self._listed_forms.get(full, ()))
        )
        name = next(filter(None, entries), self.links.spelling[full])
        return own if self.aliases.keeps_apart(key, name_key(name), day) else name

    def _name_descriptions(
        self, record: Record, day: date | None, names: dict[int | None, str]
    ) -> None:
        """A role such as "the mayor" gets its alias only where the article leaves it unnamed."""
        listed, asked, endings = self.aliases.same, self._asked, self._endings
        for mention in [m for m in record.mentions if m.text[-2:].casefold() in endings]:
            if mention.entity in names or mention.form == "pronoun":
                continue
            key = name_key(mention.text)
            if key not in listed and key not in asked:
                continue
            row = self.aliases.row_for(key, day)
            name = row.entity if row and _describes(row, mention, record.text) else asked.get(key)
            if name:
                if mention.entity is None:
                    mention.entity = -1 - len(names)
                names[mention.entity] = name


def _endings(alias: str) -> set[str]:
    spellings = (normalize(form, alias.strip()) for form in ("NFC", "NFD"))
    return {text[-2:].casefold() for text in (*spellings, name_key(alias)) if text}


def _describes(row: Alias, mention: Mention, text: str) -> bool:
    """Bill is not "the bill". "The mayor" is not in "ran for mayor" or "the mayor of Lyon"."""
    if _QUALIFIED.match(text, mention.end):
        return False
    if row.alias.casefold().startswith("the "):
        return mention.text.casefold().startswith("the") or not mention.text.islower()
    is_common_noun = mention.form == "description" and mention.text.split()[-1].islower()
    return not (row.alias[0].isupper() and is_common_noun)


def _strike_out(row: Alias, text: str, named: dict[Offsets, str]) -> None:
    """Drops the entity's mentions that lie within a phrase which is not the same as it."""
    if {*name_key(row.alias).split()} <= {*name_key(row.entity).split()}:
        return
    phrase = r"\s+".join(map(re.escape, row.alias.split()))
    for match in re.finditer(rf"(?<!\w){phrase}(?!\w)", text, re.I):
        for start, end in [span for span, name in named.items() if name == row.entity]:
            if match.start() < end <= match.end():
                del named[start, end]
