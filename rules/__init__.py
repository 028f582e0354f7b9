"""The vocabulary that every layer shares, the rule language and the shipped rules."""
