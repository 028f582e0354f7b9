"""The word lists that tell who is mentioned and who is speaking. Each is read once."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from implicata.lexicons.tables import read_table

SPEECH_KINDS = ("say", "think", "charge", "deny", "noun")


class Pronoun(NamedTuple):
    person: int
    """1, 2 or 3; 0 for one that points to no one in particular."""
    plural: bool
    gender: str
    case: str


class Noun(NamedTuple):
    kind: str = ""
    gender: str = ""


class GivenName(NamedTuple):
    gender: str
    full: str


@cache
def pronouns() -> Mapping[str, Pronoun]:
    return {
        row["word"]: Pronoun(
            int(row["person"] or 0), row["number"] == "plural", row["gender"], row["case"]
        )
        for row in read_table("pronouns.tsv", "word")
    }


@cache
def nouns() -> Mapping[str, Noun]:
    return {r["word"]: Noun(r["kind"], r["gender"]) for r in read_table("nouns.tsv", "word")}


@cache
def given_names() -> Mapping[str, GivenName]:
    rows = read_table("given_names.tsv", "name")
    return {row["name"]: GivenName(row["gender"], row["full"] or row["name"]) for row in rows}


def gender_of_name(name: str) -> str:
    """Male or female where the given name of a full name, in lower case, says so; else empty."""
    given, _, rest = name.partition(" ")
    listed = given_names().get(given)
    return listed.gender if listed and rest else ""


@cache
def speech_verbs() -> Mapping[str, str]:
    """The kind of each lemma that can introduce someone's words or thoughts."""
    return {r["word"]: r.one_of("kind", SPEECH_KINDS) for r in read_table("speech.tsv", "word")}


@cache
def salience_weights() -> Mapping[str, float]:
    return {row["factor"]: float(row["weight"]) for row in read_table("salience.tsv", "factor")}
