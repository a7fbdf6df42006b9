"""Looking after the stored data as a whole: audit, backup, restore and updates."""


class UpkeepError(Exception):
    """The message tells the host what is wrong, in one line."""
