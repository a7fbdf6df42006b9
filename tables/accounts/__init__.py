"""Logging in, passwords, preferences, suspension and deletion."""
