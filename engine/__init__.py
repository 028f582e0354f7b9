"""Grounding, joint inference and proofs. The engine never sees a token."""
