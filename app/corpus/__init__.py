"""Corpus runs: from the files that people have to results, on any number of workers."""
