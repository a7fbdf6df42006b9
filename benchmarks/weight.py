"""The table page and all that it loads, as sent to a browser with an empty cache."""

import re
from urllib.parse import urljoin

from .players import Player
from .report import figure
from .stage import serving

# By the type of the file that names them.
ASSETS = {
    "css": re.compile(r"""(?:url\(|@import (?!url))["']?(?!data:)([^"')#]+)"""),
    "javascript": re.compile(r"""\bimport\b[^;"'\n]*["']([./][^"']+)"""),
}


def _assets(reply):
    content_type = reply.headers["content-type"]
    if "html" in content_type:
        tags = reply.all("link, script, img, use")
        addresses = [tag.get("href", tag.get("src", "")).partition("#")[0] for tag in tags]
        return [address for address in addresses if address]
    patterns = [pattern for kind, pattern in ASSETS.items() if kind in content_type]
    return [address for pattern in patterns for address in pattern.findall(reply.text)]


def run(options):
    with serving(options.database, workers=1) as site:
        player = Player(site.port, "Player", "casino")
        while player.page.state != "playing":
            player.click()
        sizes, queue = {}, [player.table]
        for path in queue:
            if path in sizes:
                continue
            reply = player.get(path)
            sizes[path] = len(reply.body) / 1000
            queue += [urljoin(path, address) for address in _assets(reply)]
    for path, size in sizes.items():
        figure("the page" if path == player.table else path.partition("?")[0], size, "KB")
    figure(f"all {len(sizes)} files", sum(sizes.values()), "KB", at_most=160)
    figure("the answer to a move", len(player.page.body) / 1000, "KB")
