"""The table: bets, moves, seats, deadlines, and what each player sees."""
