"""Runs pytest inside one large stack frame, so that Python need not ask for more stack later.

CPython keeps its frames in blocks of 16 KB, and frees a block as soon as it is empty. A loop that
happens to run at the end of a block thus allocates and frees one with every call, and under pytest
and Django many loops do (python/cpython#142183). For a large frame it takes a larger block, whose
spare half holds all the other frames.
"""

import sys

import pytest

SLOTS = 2**16  # Of 8 bytes each


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    this_plugin = sys.modules[__name__]
    as_usual = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [this_plugin])
    return as_usual(config=config)


# Makes that function's frame large.
pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=SLOTS)
