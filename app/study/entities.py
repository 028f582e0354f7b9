"""Who was found, under which forms; and a draft of the alias table, for the user to correct."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from implicata.study.aliases import UNDECIDED
from implicata.study.articles import Study
from implicata.study.directory import UNCLEAR, Directory
from implicata.study.names import name_key, printable

HEADER = ("entity", "type", "articles", "mentions", "pronouns", "forms")
DRAFT_HEADER = ("entity", "alias", "from", "until", "same", "note")
_ROLES_DRAFTED = 10


@dataclass(slots=True)
class Profile:
    name: str
    type: str
    articles: int = 0
    pronouns: int = 0
    forms: Counter[str] = field(default_factory=Counter)
    """Its names, roles and descriptions as they were written."""

    @property
    def mentions(self) -> int:
        return self.pronouns + self.forms.total()

    def row(self, most_forms: int | None = None) -> list[object]:
        forms = (f"{printable(form)} ({n})" for form, n in self.forms.most_common(most_forms))
        return [self.name, self.type, self.articles, self.mentions, self.pronouns, "; ".join(forms)]


@dataclass
class Census:
    profiles: list[Profile]
    """Those found in most articles come first."""
    roles: Counter[str]
    """Roles whose holder the article does not name, by number of articles."""
    directory: Directory

    def draft(self, most: int | None = None) -> Iterator[list[object]]:
        """The present aliases, the links that were made without them, and open questions."""
        aliases = self.directory.aliases
        for row in aliases.rows:
            days = ["" if day in (date.min, date.max) else day for day in (row.first, row.last)]
            yield [row.entity, row.alias, *days, "yes" if row.same else "no", ""]
        decided = {name_key(row.alias) for row in aliases.rows} | aliases.entities.keys()
        for entity, key, same, note in self._proposals(self.profiles[:most]):
            if key not in decided:
                yield [entity, self.directory.links.spelling[key], "", "", same, note]
        for role, count in self.roles.most_common(_ROLES_DRAFTED):
            if name_key(role) not in decided:
                yield ["", role, "", "", UNDECIDED, f"who, and when? Articles: {count}"]

    def _proposals(self, profiles: Sequence[Profile]) -> Iterator[tuple[str, str, str, str]]:
        links = self.directory.links
        shorter: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
        for key in links.articles:
            meant = links.bearer(key, "") or links.usual.get(key)
            if meant and meant != key:
                shorter[meant].append((key, not links.is_also_a_thing(key)))
            elif meant is None:
                for bearer, _ in links.bearers(key)[:3]:
                    shorter[bearer].append((key, False))
        for profile in profiles:
            own = name_key(profile.name)
            short = _short_form(profile)
            guessed = [(short, False)] if short != own and links.articles[short] > 1 else []
            for key, sure in dict([*guessed, *shorter.get(own, ())]).items():
                note = f"articles with no fuller name: {links.articles[key]}"
                yield profile.name, key, "yes" if sure else UNDECIDED, note


def _short_form(profile: Profile) -> str:
    """A person's given name, or the initials of anything else."""
    words = profile.name.removesuffix(UNCLEAR).split()
    if len(words) < 2:
        return ""
    initials = "".join(word[0] for word in words if word[0].isupper())
    return name_key(words[0] if profile.type == "person" else initials)


def entities(study: Study, names: Sequence[str] = (), *, types: Sequence[str] = ()) -> Census:
    """All that have a name, or else only those in `names` or of `types`."""
    wanted = {*map(study.directory.find, names)}
    profiles: dict[str, Profile] = {}
    roles: Counter[str] = Counter()
    for article in study.articles():
        named = article.named
        for name in {*named.values()}:
            if name not in profiles:
                profiles[name] = Profile(name, study.directory.type_of(name))
            profiles[name].articles += 1
        unnamed = set()
        for offsets, mention in {(m.start, m.end): m for m in article.record.mentions}.items():
            if offsets not in named:
                if mention.form == "role" and _is_one_holder(mention.text):
                    unnamed.add(printable(mention.text).casefold())
            elif mention.form == "pronoun":
                profiles[named[offsets]].pronouns += 1
            else:
                profiles[named[offsets]].forms[mention.text] += 1
        roles.update(sorted(unnamed))
    study.require_found(wanted, profiles)
    kept = [p for p in profiles.values() if p.name in (wanted or profiles)]
    kept = [profile for profile in kept if not types or profile.type in types]
    kept.sort(key=lambda profile: (-profile.articles, -profile.mentions, profile.name))
    return Census(kept, roles, study.directory)


def _is_one_holder(role: str) -> bool:
    return role.startswith(("the ", "The ")) and not role.endswith("s")
