"""Training of learned detectors. Fine-tuning an encoder needs the `train` extra."""
