"""A worker's requests take turns, unless one of them is slow."""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


class OneAtATime:
    """Quick requests that share the interpreter all finish late, and hold the write lock longer.

    The other threads are there so that a slow request holds nobody up for more than `patience`
    seconds. A streamed body is sent after its turn.
    """

    def __init__(self, application: WSGIApplication, patience: float = 0.15) -> None:
        self.application, self.patience = application, patience
        self._turn = threading.Lock()
        self._slow_from = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._turn.acquire(timeout=max(0, self._slow_from - time.monotonic())):
            return self.application(environ, start_response)
        try:
            self._slow_from = time.monotonic() + self.patience
            return self.application(environ, start_response)
        finally:
            self._turn.release()
