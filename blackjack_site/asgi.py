"""What `blackjack serve` runs. The event loop waits for clients; only Django takes a thread."""

from a2wsgi import WSGIMiddleware

from blackjack_site import wsgi
from blackjack_site.downloads import hand_over_downloads, with_downloads
from blackjack_site.environment import THREADS
from blackjack_site.events import hand_over_viewers, with_event_streams
from blackjack_site.incoming import with_safe_headers, with_whole_body
from blackjack_site.queueing import OneAtATime
from tables.core.database import on_postgresql

# While one request waits for PostgreSQL, another may as well run.
pages = wsgi.application if on_postgresql() else OneAtATime(wsgi.application)
pages = hand_over_downloads(hand_over_viewers(pages))

# The queue has no bound, so that no thread waits for a client to read its page.
bridge = WSGIMiddleware(pages, THREADS, send_queue_size=0)  # type: ignore[arg-type]

# A request passes these from the last to the first.
application = with_whole_body(bridge)  # type: ignore[arg-type]
application = with_downloads(application)
application = with_event_streams(application)
application = with_safe_headers(application)
