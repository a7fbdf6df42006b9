"""Clubs and classes: members, seasons and standings."""
