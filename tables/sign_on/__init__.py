"""Logging in by the header of a trusted proxy. It is on if BLACKJACK_USER_HEADER is set."""
