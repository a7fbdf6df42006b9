"""What `blackjack serve` runs. The event loop does the waiting; only Django takes a thread."""

from a2wsgi import WSGIMiddleware

from blackjack_site import wsgi
from blackjack_site.data import on_postgresql
from blackjack_site.environment import THREADS
from blackjack_site.events import with_event_streams
from blackjack_site.incoming import with_safe_headers, with_whole_body
from blackjack_site.queueing import OneAtATime

# While one request waits for PostgreSQL, another may as well run.
pages = wsgi.application if on_postgresql() else OneAtATime(wsgi.application)

application = with_whole_body(WSGIMiddleware(pages, workers=THREADS))  # type: ignore[arg-type]
application = with_safe_headers(with_event_streams(application))
