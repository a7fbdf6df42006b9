"""Keeping rendered markup, since most of a table is the same after a move and for its viewers."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from django.conf import settings
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.core.money import writes_chips

P = ParamSpec("P")
MOST_KEPT = 4096  # For each function. That is enough for about a hundred tables of five.
INDENTATION = re.compile(r"\n\s+")


def cache_markup(render: Callable[P, SafeString]) -> Callable[P, SafeString]:
    """Keeps what `render` returns for the same arguments, language, money style and site prefix.

    The arguments must be values that never change: strings, numbers, tuples. A model's row would
    be found again by its key after it has changed. Nothing is kept while debugging, so that edits
    to a template show.
    """

    @lru_cache(MOST_KEPT)
    def kept(_surroundings: Hashable, *args: Any, **kwargs: Any) -> SafeString:
        return SafeString(INDENTATION.sub("\n", render(*args, **kwargs)))

    @wraps(render)
    def cached(*args: P.args, **kwargs: P.kwargs) -> SafeString:
        if settings.DEBUG:
            return render(*args, **kwargs)
        surroundings = get_language(), writes_chips(), get_script_prefix()
        return kept(surroundings, *args, **kwargs)  # type: ignore[arg-type]

    return cached
