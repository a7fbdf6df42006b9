"""What a player has played: rounds, the statement, exports, statistics, leaderboards."""
