"""Who is for or against what in a text, with proofs."""
