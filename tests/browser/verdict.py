"""What the button Verify says on a round's page."""


def findings(page):
    page.reload()
    page.click("#verify")
    lines = page.locator("#verdict p")
    lines.first.wait_for()
    return {line.get_attribute("data-finding") for line in lines.all()}
