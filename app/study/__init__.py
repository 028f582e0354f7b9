"""Questions put to finished results: who is named, how they fare over time, and on what grounds."""
