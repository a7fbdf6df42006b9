"""Matches: opening one, its entries, its board, its scoring and its results."""
