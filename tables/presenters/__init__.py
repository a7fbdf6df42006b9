"""Typed values for templates, and the game in words. Nothing here sees a request or writes."""
