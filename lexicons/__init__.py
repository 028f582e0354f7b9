"""Word lists as data: loading, overlays and induction over WordNet."""
