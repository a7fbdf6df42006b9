"""What `blackjack serve` runs. The event loop waits for clients; only Django takes a thread."""

from a2wsgi import WSGIMiddleware

from blackjack_site import wsgi
from blackjack_site.api_queue import with_api_queue
from blackjack_site.downloads import hand_over_downloads, with_downloads
from blackjack_site.environment import THREADS
from blackjack_site.events import hand_over_viewers, with_event_streams
from blackjack_site.incoming import with_safe_headers, with_whole_body
from blackjack_site.queueing import OneAtATime
from blackjack_site.table_watcher import TableWatcher
from tables.core.database import on_postgresql

# While one request waits for PostgreSQL, another may as well run.
pages = wsgi.application if on_postgresql() else OneAtATime(wsgi.application)
pages = hand_over_downloads(hand_over_viewers(pages))

# The queue has no bound, so that no thread waits for a client to read its page.
bridge = WSGIMiddleware(pages, THREADS, send_queue_size=0)  # type: ignore[arg-type]

# A request passes these from the last to the first.
watcher = TableWatcher()
application = with_api_queue(bridge, watcher)  # type: ignore[arg-type]
application = with_whole_body(application)
application = with_downloads(application)
application = with_event_streams(application, watcher)
application = with_safe_headers(application)
