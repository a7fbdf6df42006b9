"""House rules: a game's page and chart, its stored strategy, and a player's own rules."""
