"""The shipped rules with the user's laid over them: files add, and the same name overrides."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from implicata.rules.checks import check_declaration, check_rule, suggestion
from implicata.rules.parser import parse_rules, read_text
from implicata.rules.syntax import BUILTINS, Pattern, Place, Predicate, Rule, RuleError, Rules

_DATA = Path(__file__).with_name("data")


def load_rules(
    files: Iterable[Path | str] = (),
    disabled: Iterable[str] = (),
    implicatures: bool = True,
    enabled: Iterable[str] = (),
) -> Rules:
    """Without `implicatures`, only the rules that pass on stated and learned attitudes remain.

    `enabled` switches on rules that are marked `off`.
    """
    predicates, rules = dict(BUILTINS), dict[str, Rule]()
    users = [parse_rules(read_text(Path(file)), str(file)) for file in files]
    for declarations, written in [*_shipped(), *users]:
        for predicate, place in declarations:
            _declare(predicate, place, predicates)
        rules |= _by_name(written)
    for rule in rules.values():
        check_rule(rule, predicates)

    disabled, enabled = set(disabled), set(enabled)
    for name in sorted((disabled | enabled) - rules.keys()):
        remedy = suggestion(name, rules, "`implicata rules list` shows the names")
        raise RuleError(f"no rule is named {name!r}; {remedy}")

    def is_active(rule: Rule) -> bool:
        if rule.name in disabled or not (implicatures or rule.basis != "inferred"):
            return False
        return rule.name in enabled or "off" not in rule.flags

    ordered = [rules[name] for name in sorted(rules)]
    premises = [p for _, written in users for r in written if is_active(r) for p in r.premises]
    return Rules(
        predicates,
        tuple(rule for rule in ordered if is_active(rule)),
        tuple(rule for rule in ordered if not is_active(rule)),
        max((_spaces(premise, predicates) for premise in premises), default=0),
        frozenset(rule.name for _, written in users for rule in written),
    )


@cache
def _shipped() -> list[tuple[list[tuple[Predicate, Place]], list[Rule]]]:
    return [parse_rules(read_text(path), path.name) for path in sorted(_DATA.glob("*.rules"))]


def _declare(predicate: Predicate, place: Place, predicates: dict[str, Predicate]) -> None:
    def shape(of: Predicate) -> tuple[object, ...]:
        return of.kind, *(parameter.is_sign for parameter in of.parameters)

    check_declaration(predicate, place)
    earlier = predicates.get(predicate.name, predicate)
    if shape(earlier) != shape(predicate):
        raise place.error(f"this is already declared as {earlier.kind} {earlier}; rename yours")
    predicates[predicate.name] = predicate


def _by_name(written: list[Rule]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for rule in written:
        if (first := rules.setdefault(rule.name, rule)) is not rule:
            raise rule.place.error(f"line {first.place.line} has this name too; rename one")
    return rules


def _spaces(pattern: Pattern, predicates: dict[str, Predicate]) -> int:
    inner = [arg for arg in pattern.args if isinstance(arg, Pattern)]
    states = [arg for arg in inner if predicates[arg.predicate].kind == "state"]
    return max((1 + _spaces(state, predicates) for state in states), default=0)
