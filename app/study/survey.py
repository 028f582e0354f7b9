"""A first, quick reading of the results: their names, their fields and how dates are written."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from implicata.study.dates import Order, orders_allowed, settle
from implicata.study.errors import StudyError
from implicata.study.fields import Condition, listing, require_field, value_key, values
from implicata.study.names import printable
from implicata.study.records import Heading, read_results

_DATE_LIKE = re.compile(
    r"(?<![a-z])(date(time)?|datum|published|pubdate|created|timestamp)(?![a-z])"
)
_VALUES_KEPT = 1000


class Survey:
    def __init__(
        self, paths: Sequence[Path], conditions: Sequence[Condition], date_field: str | None
    ) -> None:
        self.statuses: Counter[str] = Counter()
        self.names: Counter[tuple[str, str]] = Counter()
        self.fields: dict[str, bool] = {}
        """Each field, and whether it may hold the date."""
        self._date_field = date_field
        self._linked: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._orders: defaultdict[tuple[Path, str], set[frozenset[Order]]] = defaultdict(set)
        self._seen: dict[Condition, dict[str, str]] = {test: {} for test in conditions}
        for path in paths:
            for _, row in read_results(path, Heading):
                self.statuses[row.status] += 1
                if row.status == "ok":
                    self._note(path, row)
        if not self.statuses["ok"]:
            raise StudyError(f"{paths[0]}: no text was analysed; see what `analyze` reported")
        for condition, seen in self._seen.items():
            field = require_field(condition.field, self.fields)
            if absent := condition.keys - seen.keys():
                known = listing(seen.values())
                raise StudyError(f"no article has {field} {min(absent)!r}; name one of {known}")

    def _note(self, path: Path, row: Heading) -> None:
        self.names.update({(e.name, e.type) for e in row.entities if not e.kb_id})
        for entity in row.entities:
            if entity.kb_id:
                self._linked[entity.kb_id][printable(entity.name), entity.type] += 1
        for field, value in row.meta.items():
            if field not in self.fields:
                self.fields[field] = self._may_be_date(field)
            if self.fields[field]:
                self._orders[path, _plain(field)].add(orders_allowed(value))
        for condition, seen in self._seen.items():
            for label in values(row, condition.field):
                if len(seen) < _VALUES_KEPT or value_key(label) in condition.keys:
                    seen.setdefault(value_key(label), label)

    def _may_be_date(self, field: str) -> bool:
        if self._date_field:
            return _plain(field) == _plain(self._date_field)
        return bool(_DATE_LIKE.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", field).casefold()))

    def date_field(self, needed: bool) -> str | None:
        """The one that was named, else `date`, else the only one that sounds like a date."""
        if self._date_field:
            return require_field(self._date_field, self.fields)
        found = {_plain(field): field for field, may in self.fields.items() if may}
        if "date" in found or len(found) == 1:
            return found.get("date") or found.popitem()[1]
        if needed:
            raise StudyError(
                f"which field holds the date? Give --date-field with one of "
                f"{listing(found.values() or self.fields)}"
            )
        return None

    def date_orders(self, path: Path, field: str) -> frozenset[Order]:
        return settle(self._orders[path, _plain(field)])

    def linked_names(self) -> dict[str, tuple[str, str]]:
        """Each knowledge-base id's commonest name and type. A name that two share shows the id."""
        usual = {
            kb_id: max(counts, key=lambda pair: (counts[pair], len(pair[0]), pair))
            for kb_id, counts in self._linked.items()
        }
        bearers = Counter(name for name, _ in usual.values())
        return {
            kb_id: (name if bearers[name] == 1 else f"{name} ({printable(kb_id)})", kind)
            for kb_id, (name, kind) in usual.items()
        }


def _plain(field: str) -> str:
    return re.sub(r"[\s_-]+", "", field.casefold())
