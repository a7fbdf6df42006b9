"""Fails if a text would appear in English on a German page. `make lint` runs it."""

import ast
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import CommandError, call_command

SOURCES = ("blackjack_site", "tables", "templates")
CATALOGUE = Path("locale/de/LC_MESSAGES/django.po")
UPDATE = "run `uv run blackjack makemessages -l de --no-location --no-obsolete`"


def quote(*parts: str | None) -> str:
    """Names a text as a call does: by its context, itself and its plural, as far as it has them."""
    return ", ".join(repr(part) for part in parts if part)


def problems(root: Path) -> Iterator[str]:
    extracted = extract(root)
    for path in sorted(path for folder in SOURCES for path in (root / folder).rglob("*.py")):
        for line, text in gettext_calls(path):
            if text not in extracted:
                place = f"{path.relative_to(root)}:{line}"
                yield f"{place}: makemessages misses {text}. Use a plain string, in no f-string."
    entries = read(root / CATALOGUE)
    for text in sorted(extracted - entries.keys()):
        yield f"{CATALOGUE} lacks {text}: {UPDATE}."
    for text, entry in entries.items():
        if text not in extracted:
            yield f"{CATALOGUE} has {text}, which nothing uses: {UPDATE}."
        elif not entry.translated():
            yield f"{CATALOGUE}: {text} is {'fuzzy' if entry.fuzzy else 'not translated'}."


def read(catalogue: Path) -> dict[str, polib.POEntry]:
    return {
        quote(entry.msgctxt, entry.msgid, entry.msgid_plural): entry
        for entry in polib.pofile(catalogue)
        if not entry.obsolete
    }


def extract(root: Path) -> set[str]:
    """What makemessages finds. It runs on a copy, since it writes beside the sources."""
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for folder in SOURCES:
            shutil.copytree(root / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        Path("locale").mkdir()
        call_command("makemessages", locale=["de"], verbosity=0)
        return set(read(CATALOGUE))


def gettext_calls(path: Path) -> Iterator[tuple[int, str]]:
    """The line and text of each call. An f-string counts as a text, which no catalogue has."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    imports = [node for node in nodes if isinstance(node, ast.alias)]
    aliases = {"_"} | {each.asname for each in imports if "gettext" in each.name}
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name in aliases or name.removesuffix("_lazy").removesuffix("_noop").endswith("gettext"):
            # The last argument of ngettext is the number, or its name.
            texts = call.args[:-1] if name.startswith("n") and len(call.args) > 2 else call.args
            if texts and all(isinstance(text, ast.Constant | ast.JoinedStr) for text in texts):
                yield call.lineno, quote(*(getattr(t, "value", ast.unparse(t)) for t in texts))


if __name__ == "__main__":
    settings.configure()  # The site's own would make makemessages write to the real catalogue.
    django.setup()
    try:
        sys.exit("\n".join(problems(Path(sys.argv[1]).resolve())) or 0)
    except CommandError as error:
        sys.exit(str(error))
