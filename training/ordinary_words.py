"""Lists the words that are no name when capitalised: those mostly written in lower case."""

import re
from collections import Counter

from corpora import corpus

from implicata.lexicons.induction.wordnet import open_wordnet

_CORPORA = ("us-politics", "wikinews-2019", "newsmtsc.train", "directed.train", "sentfin.train")
_HEADER = (
    "# Words that are no name when capitalised.\n"
    "# Origin: words of the training texts and of WordNet 3.0 that mostly stand in lower case.\n"
)


def write_ordinary_words(data, wordnet, path):
    texts = (row["text"] for name in _CORPORA for row in corpus(data, name).values())
    lemmas = (w for s in open_wordnet(wordnet).all_synsets() for w in s.lemma_names())
    dictionary = {lemma for lemma in lemmas if re.fullmatch("[a-z]+", lemma)}
    lower, capitalised = Counter(), Counter()
    for text in texts:
        lower.update(re.findall(r"(?<![\w/@#.])[a-z]{1,20}\b(?![./]\w)", text))
        # Between two lower-case words, a capital is not owed to a title or a sentence's start.
        for run in re.findall(r"\b[a-z]{3,},? ((?:[A-Z][A-Za-z]+ ){0,2}[A-Z][A-Za-z]+)", text):
            capitalised.update(run.lower().split())
    words = (word for word in {*lower, *dictionary} if capitalised[word] <= 2 * lower[word])
    path.write_text(_HEADER + "\n".join(sorted(words)) + "\n", encoding="utf-8")
