"""Slow set-up that the first worker does for all of them."""

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def once_a_run(tmp_path_factory, worker_id):
    """`once_a_run(name, make)` is a path that `make(path)` has written. Copy it to change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def made(name, make):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                make(shared / f"{name}.draft")
                (shared / f"{name}.draft").rename(shared / name)
        return shared / name

    return made
