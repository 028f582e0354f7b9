"""Scoring against labelled data, and learning from it."""
