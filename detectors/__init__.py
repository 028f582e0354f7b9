"""From a spaCy Doc to scored evidence. Detectors propose; they decide nothing."""
