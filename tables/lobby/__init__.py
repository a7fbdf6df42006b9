"""The front page, the legal pages and the manifest."""
