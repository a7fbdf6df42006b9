from io import BytesIO

import pytest
import segno

from tests.conftest import client_of
from tests.markup import attributes, one, select
from tests.play.shared_table import gather


@pytest.mark.parametrize(("names", "place"), [("Ada", "#felt"), ("Ada Bo", "#roster")])
def test_the_qr_code_holds_the_link_and_is_on_the_felt_of_a_lone_host(games, names, place):
    table, (ada, *_) = gather(names)
    page = client_of(ada).get(table.get_absolute_url())
    assert one(page, "[data-qr]") == one(page, f"{place} [data-qr]")
    link, expected = one(page, "#link")["value"], BytesIO()
    segno.make_qr(link).save(expected, kind="svg", light="white", omitsize=True)
    assert page.client.get(one(page, "[data-qr]")["src"]).content == expected.getvalue()
    assert set(attributes(page, "[data-share]", "data-share")) == {link}


def test_a_link_for_this_computer_only_can_just_be_copied(games):
    table, _ = gather()
    client, here = client_of(table.host), {"Host": "localhost"}
    page = client.get(table.get_absolute_url(), headers=here)
    assert select(page, "[data-copy]")
    assert not select(page, "[data-qr], [data-share]")
    assert client.get(f"{table.get_absolute_url()}qr.svg", headers=here).status_code == 404
