"""Builds the effect lexicon from labelled senses and WordNet 3.0. Analysis never imports this."""
