"""Maintenance: audit, backup, restore and pruning."""


class UpkeepError(Exception):
    """The message tells the host what is wrong, in one line."""
