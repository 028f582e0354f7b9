"""Results written by hand, so that the analyst's commands are tested without a parser."""

import csv
import re

import msgspec

from implicata.engine.proof import Proof
from implicata.files import open_bytes
from implicata.results import Analysis, Attitude, Entity, Mention, Source
from implicata.rules.evidence import Span

POLARITIES = {"+": "positive", "-": "negative", "±": "conflict"}


def article(marked, *attitudes, id=None, types=(), **meta):
    """`[Ada]` is a name, `[she~Ada]` refers to Ada, and `[the mayor~]` has no name.

    An attitude is "SOURCE SIGN TARGET [SCORE]", with mentions counted from 0: "reader - 1".
    """
    text, mentions, ids, entities = "", [], {}, {}
    for place, part in enumerate(re.split(r"\[(.*?)\]", marked)):
        if place % 2:
            part, linked, name = part.partition("~")
            name = name if linked else part
            entity = ids.setdefault(name or part.lower(), len(ids))
            if name:
                entities[entity] = Entity(entity, name, dict(types).get(name, "person"))
            is_pronoun = part.lower() in ("she", "he", "her", "him")
            form = "pronoun" if is_pronoun else "name" if name else "description"
            form = "role" if "mayor" in part else form
            mentions.append(
                Mention(part, len(text), len(text) + len(part), len(text), entity, form)
            )
        text += part
    found = [_attitude(mentions, *attitude.split()) for attitude in attitudes]
    return Analysis(
        id=id,
        text=text,
        meta=meta,
        mentions=mentions,
        entities=[*entities.values()],
        attitudes=found,
    )


def _attitude(mentions, holder, sign, target, score="0.8"):
    def span(place):
        return msgspec.structs.astuple(mentions[int(place)])[:5]

    source = Source("entity", *span(holder)) if holder.isdigit() else Source(holder)
    bare = Attitude(source, Span(*span(target)), POLARITIES[sign], float(score), 0.5, "inferred")
    leaf = Proof(f"a word about {bare.target.text}", 0.9, reason="stated outright")
    proof = Proof(str(bare), bare.score, "some-rule", "Why it follows.", premises=(leaf,))
    return msgspec.structs.replace(bare, proof=proof)


def save(path, *articles):
    with open_bytes(path, "wb") as file:
        file.write(msgspec.json.Encoder().encode_lines(articles))
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
