"""Reading a response's HTML with CSS selectors, however its template is laid out.

To show that a secret is nowhere in a response, not even in an attribute, search `response.text`.
"""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

UNSEEN = ("head", "script", "template")


@dataclass(frozen=True, eq=False)
class Element:
    """An element of a page. `element["href"]` is an attribute, and "" if that has no value."""

    node: LexborNode

    def __eq__(self, other):
        """The same place in the same page. Compare `str(element)` for the same markup."""
        return isinstance(other, Element) and self.node.mem_id == other.node.mem_id

    def __getitem__(self, name):
        return self.attrs[name]

    def __str__(self):
        return self.node.html

    @property
    def name(self):
        return self.node.tag

    @property
    def attrs(self):
        return {name: value or "" for name, value in self.node.attributes.items()}

    def get(self, name, default=None):
        return self.attrs.get(name, default)

    def has_attr(self, name):
        return name in self.node.attributes

    def closest(self, name):
        """The nearest element of this name around it, or None."""
        node = self.node.parent
        while node and node.tag != name:
            node = node.parent
        return node and Element(node)


def parse(page):
    """The tree of a response or a string, as a browser builds it. An element stands for itself."""
    if isinstance(page, Element):
        return page
    if isinstance(page, str):
        return Element(LexborHTMLParser(page).root.parent)
    if not hasattr(page, "tree"):
        page.tree = parse(page.text)
    return page.tree


def select(page, selector):
    """Each match once. Lexbor would repeat some, and count the element that is searched."""
    within = parse(page).node
    found = {node.mem_id: node for node in within.css(selector)}
    return [Element(node) for key, node in found.items() if key != within.mem_id]


def one(page, selector):
    found = select(page, selector)
    assert len(found) == 1, f"{len(found)} elements match {selector}"
    return found[0]


def text(page, selector=None):
    """The words that a reader gets, of the page or of one element, with single spaces between."""
    element = one(page, selector) if selector else parse(page)
    return " ".join(" ".join(_visible_strings(element.node)).split())


def source(page):
    """All of the page but its CSRF tokens, whose random letters may spell a short name."""
    return re.sub(r'(?<=name="csrfmiddlewaretoken" value=")\w+', "", page.text)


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


def _visible_strings(node):
    for child in node.iter(include_text=True):
        if child.is_text_node:
            yield child.text_content
        elif child.is_element_node and not (child.tag in UNSEEN or "hidden" in child.attributes):
            yield from _visible_strings(child)
