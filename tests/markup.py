"""Reading a response's HTML with CSS selectors, however its template is laid out.

To show that a secret is nowhere in a response, not even in an attribute, search `response.text`.
"""

from bs4 import BeautifulSoup, NavigableString, Tag


def parse(page):
    """The tree of a response or a string. An element stands for itself."""
    if isinstance(page, Tag):
        return page
    if isinstance(page, str):
        return BeautifulSoup(page, "html.parser")
    if not hasattr(page, "tree"):
        page.tree = parse(page.text)
    return page.tree


def select(page, selector):
    return parse(page).select(selector)


def one(page, selector):
    found = select(page, selector)
    assert len(found) == 1, f"{len(found)} elements match {selector}"
    return found[0]


def text(page, selector=None):
    """The words that a reader gets, of the page or of one element, with single spaces between."""
    element = one(page, selector) if selector else parse(page)
    return " ".join(" ".join(_visible_strings(element)).split())


def texts(page, selector):
    return [text(element) for element in select(page, selector)]


def attributes(page, selector, name):
    return [element[name] for element in select(page, selector)]


def links(page):
    return attributes(page, "a[href]", "href")


def cards(page):
    """The codes of the cards that lie face up."""
    return attributes(page, "[data-card]", "data-card")


def rows(page, table="table"):
    """The texts of the cells, row by row, without the table's head."""
    return [texts(row, "th, td") for row in select(page, f"{table} tbody tr")]


def figures(page, selector=".figures"):
    """Definition lists as a dict."""
    return dict(zip(texts(page, f"{selector} dt"), texts(page, f"{selector} dd"), strict=True))


def _visible_strings(element):
    for child in element.children:
        if isinstance(child, Tag):
            if child.name not in ("head", "script", "template") and not child.has_attr("hidden"):
                yield from _visible_strings(child)
        elif type(child) is NavigableString:  # Its subclasses are comments and the doctype.
            yield child
