"""Browser profiles that one test after another uses, with cookies and local storage cleared.

A new profile has to fetch and compile every file, which costs more than most tests do. A used one
keeps a spare tab open, and with it the process in which Chromium runs the site's pages.
"""

from collections import defaultdict
from contextlib import contextmanager

ANY_FILE = "/static/css/tokens.css"
HAS_REAL_CLOCK = "() => Date.now.toString().includes('[native code]')"


class Profiles:
    def __init__(self, new_context):
        self._new_context = new_context
        self._spare_tabs = defaultdict(list)  # Those of the unused profiles, by their options.

    @contextmanager
    def page(self, viewport=None, **options):
        unused = self._spare_tabs[frozenset(options.items())]
        spare_tab = unused.pop() if unused else self._open(options)
        spare_tab.context.clear_cookies()
        spare_tab.evaluate("localStorage.clear()")
        with spare_tab.context.new_page() as page:
            if viewport:
                page.set_viewport_size(viewport)
            yield page
        assert spare_tab.context.pages == [spare_tab], "A test with more tabs needs `new_context`."
        assert spare_tab.evaluate(HAS_REAL_CLOCK), "A test with `page.clock` needs `new_context`."
        unused.append(spare_tab)

    def _open(self, options):
        spare_tab = self._new_context(**options).new_page()
        spare_tab.goto(ANY_FILE)
        return spare_tab
