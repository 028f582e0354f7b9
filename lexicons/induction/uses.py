"""Uses of verbs whose effect is known: parsed from WordNet's text, or labelled in news."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from implicata.lexicons.effects import Use
from implicata.lexicons.induction.examples import located_examples
from implicata.lexicons.induction.wordnet import Sense, noun_senses
from implicata.lexicons.labels import EFFECTS
from implicata.lexicons.tables import read_table

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

_NAMES = {"PERSON": "person", "NORP": "person", "ORG": "organization", "GPE": "country"}
# A narrow class is the broadest hypernym that has no more senses below it than this.
_CLASS_SIZE = 500


class Example(NamedTuple):
    offset: str
    word: str
    use: Use


class LabelledUse(NamedTuple):
    word: str
    use: Use
    effect: str


def news_uses() -> list[LabelledUse]:
    return [
        LabelledUse(
            row["verb"],
            Use(*(row[role] or None for role in Use._fields)),
            row.one_of("effect", EFFECTS),
        )
        for row in read_table("effect-uses.tsv", "verb", "effect")
    ]


def typical_uses() -> list[LabelledUse]:
    return [
        LabelledUse(row["verb"], Use(**{row["role"]: noun}), row.one_of("effect", EFFECTS))
        for row in read_table("effect-arguments.tsv", "verb", "effect", "role", "nouns")
        for noun in row["nouns"].split()
    ]


def example_uses(wordnet: Any, senses: Sequence[Sense], nlp: Language) -> Iterator[Example]:
    located = ((found[2], found) for found in located_examples(wordnet, senses))
    for doc, (sense, word, _, start) in nlp.pipe(located, as_tuples=True):
        verb = next(token for token in doc if token.idx + len(token) > start)
        if verb.pos_ == "VERB":
            yield Example(sense.offset, word, parsed_use(verb))


def parsed_use(verb: Token) -> Use:
    """A verb's arguments, named as the detectors name them."""
    children = {child.dep_: child for child in reversed(list(verb.children))}
    subject, thing = children.get("nsubj"), children.get("dobj") or children.get("nsubjpass")
    if verb.tag_ == "VBN" and verb.dep_ in ("acl", "amod"):
        thing = thing or verb.head
    if agent := children.get("agent"):
        subject = next(agent.rights, None)
    clause = "clause" if children.keys() & {"ccomp", "xcomp"} else None
    preposition = children.get("prep")
    return Use(_name(subject), _name(thing) or clause, preposition.lower_ if preposition else None)


def _name(token: Token | None) -> str | None:
    if token is None:
        return None
    if token.pos_ in ("PROPN", "PRON") and token.ent_type_ in _NAMES:
        return _NAMES[token.ent_type_]
    if token.tag_ == "PRP" and token.lemma_.lower() not in ("it", "itself"):
        return "person"
    return token.lemma_.lower()


def noun_classes(wordnet: Any) -> dict[str, tuple[str, str]]:
    """A broad and a narrow class for each common noun, from its commonest sense."""
    # NLTK gives a sense's paths in an order that changes from run to run.
    paths = {synset: min(synset.hypernym_paths()) for synset in wordnet.all_synsets("n")}
    sizes = dict.fromkeys(paths, 0)
    for path in paths.values():
        for ancestor in path:
            sizes[ancestor] += 1
    common = {name for synset in paths for name in synset.lemma_names() if name.islower()}
    classes = {}
    for noun in sorted(name for name in common if name.isalpha() and len(name) > 2):
        synset = max(noun_senses(wordnet, noun), key=lambda pair: pair[1])[0]
        narrow = next((s for s in paths[synset] if sizes[s] <= _CLASS_SIZE), synset)
        broad = synset.lexname().removeprefix("noun.")
        # WordNet files its top nouns, such as "person" and "group", under no topic.
        classes[noun] = synset.lemma_names()[0] if broad == "Tops" else broad, narrow.name()
    return classes
