import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _digest(name: str) -> str:
    path = finders.find(name)
    if not path or not Path(path).is_file():
        return ""
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    """Names a file's content in its address, so it can be cached with no collectstatic step."""

    def url(self, name: str | None) -> str:
        url = super().url(name)
        digest = _digest(name) if name and not settings.DEBUG else ""
        return f"{url}?v={digest}" if digest else url
