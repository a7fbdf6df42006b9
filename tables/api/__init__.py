"""The JSON API for bots. It calls the same services as the pages."""
