"""What every feature builds on: locking, the ledger, refusals, making a player."""
