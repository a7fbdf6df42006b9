"""Learning without money: the course, practice, the daily hands, counting, the calculator."""
