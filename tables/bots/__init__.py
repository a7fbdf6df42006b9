"""Players that are programs. A bot has `move(view)` and `bet(view)`, and sees only the `View`."""

from .view import View

__all__ = ["View"]
