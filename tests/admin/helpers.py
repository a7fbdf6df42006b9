"""Moves through the admin by its links."""

from urllib.parse import urljoin

from tests.markup import attributes, select, text
from tests.web_client import submit


def follow(page, *labels):
    for label in labels:
        link = next(link for link in select(page, "#content a") if text(link) == label)
        page = page.client.get(urljoin(page.wsgi_request.path, link["href"]))
    return page


def first_row(page):
    return page.client.get(attributes(page, "#result_list tbody th a", "href")[0])


def find_jurgen(client):
    return first_row(submit(client.get("/admin/"), "[role=search]", q="jür"))
