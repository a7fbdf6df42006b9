"""Finished rounds as JSON, which can be checked without the site."""
