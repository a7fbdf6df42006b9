"""The table page and all that it loads, as sent to a browser with an empty cache."""

import html
import re
from urllib.parse import urljoin

from .browser import Player
from .report import figure
from .stage import serving

# By the type of the file that names them.
ASSETS = {
    "html": re.compile(r'<(?:link|script|img|use)\b[^>]*?\b(?:href|src)="([^"#]+)'),
    "css": re.compile(r"""(?:url\(|@import (?!url))["']?(?!data:)([^"')#]+)"""),
    "javascript": re.compile(r"""\bimport\b[^;"'\n]*["']([./][^"']+)"""),
}


async def run(options):
    with serving(options.database, workers=1) as site:
        player = await Player.join(site.port, "Player", "casino")
        while player.state != "playing":
            await player.move()
        sizes, queue = {}, [player.table]
        for path in queue:
            if path in sizes:
                continue
            reply = await player.request(path)
            sizes[path] = len(reply.body) / 1000
            for kind, pattern in ASSETS.items():
                if kind in reply.headers["content-type"]:
                    found = pattern.findall(reply.text)
                    queue += [urljoin(path, html.unescape(address)) for address in found]
    for path, size in sizes.items():
        figure("the page" if path == player.table else path.partition("?")[0], size, "KB")
    figure(f"all {len(sizes)} files", sum(sizes.values()), "KB", at_most=100)
    figure("the answer to a move", len(player.reply.body) / 1000, "KB")
