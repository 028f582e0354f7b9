"""Detectors that users train on their own labels, in any language that spaCy can tokenize."""
