"""The style sheets keep to the design system: see docs/design.md."""

import re

from django.conf import settings

FOLDER = settings.STATICFILES_DIRS[0] / "css"
TOKENS = (FOLDER / "tokens.css").read_text("utf-8")
# The admin is styled on top of Django's own theme.
SHEETS = {
    str(path.relative_to(FOLDER)): re.sub(r"(?s)/\*.*?\*/", "", path.read_text("utf-8"))
    for path in FOLDER.rglob("*.css")
    if path.name not in ("tokens.css", "admin.css")
}
COLOUR = re.compile(r"#[0-9a-f]{3,8}\b(?![^{}]*\{)|\b(?:rgba?|hsla?|oklch)\(")
SIZE = re.compile(r"\([^()]*(?:width|height)[^()]*\)")


def test_only_the_tokens_name_a_colour():
    assert COLOUR.search(TOKENS)
    assert {name: found for name, css in SHEETS.items() if (found := COLOUR.findall(css))} == {}


def test_every_breakpoint_is_one_of_those_listed_with_the_tokens():
    used = {
        (name, size)
        for name, css in SHEETS.items()
        for query in re.findall(r"@media[^{]*", css)
        for size in SIZE.findall(query)
    }
    assert used
    assert {(name, size) for name, size in used if size not in TOKENS} == set()


def test_every_token_is_used():
    everything = TOKENS + "".join(SHEETS.values())
    assert [
        name for name in re.findall(r"(--[\w-]+):", TOKENS) if f"var({name}" not in everything
    ] == []


def test_the_build_has_made_each_typeface(client):
    fonts = re.findall(r'url\("\.\./(.*?)"\)', TOKENS)
    assert len(fonts) == 2
    for font in fonts:
        assert client.get(f"/static/{font}").getvalue().startswith(b"wOF2")
