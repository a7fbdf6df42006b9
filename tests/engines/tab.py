"""What a player does in Selenium. Every step waits for what it needs."""

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.live.site import PATIENCE

# The element is not there yet, is still moving in, is covered, or has just been swapped.
NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
    exceptions.StaleElementReferenceException,
)


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def _until(self, step, selector):
        wait = WebDriverWait(self.browser, PATIENCE, 0.1, NOT_YET)
        return wait.until(lambda _: step(), f"Waited in vain for {selector}")

    def find(self, selector):
        return self._until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector), selector)

    def values(self, selector, attribute):
        """That attribute of each element that the selector finds now."""
        script = """const [selector, name] = arguments;
            return [...document.querySelectorAll(selector)].map((e) => e.getAttribute(name));"""
        return self.browser.execute_script(script, selector, attribute)

    def wait_until_still(self):
        """A click at something that is still moving could land beside it. A clock never stops."""
        script = """return document.readyState === "complete"
            && !document.querySelector(".tap-cover, .htmx-request, .htmx-settling")
            && !document.getAnimations().some(({ playState, effect }) =>
                playState === "running" && effect.getComputedTiming().endTime < 5000);"""
        self._until(lambda: self.browser.execute_script(script), "the page to be still")

    def click(self, selector):
        def attempt():
            self.wait_until_still()
            self.browser.find_element(By.CSS_SELECTOR, selector).click()
            return True

        self._until(attempt, selector)

    def join(self, address, name):
        self.browser.get(address)
        self.find("[name=name]").send_keys(name)
        self.click("form:has([name=name]) button")
        self.expect("betting")

    def expect(self, state):
        """Also waits for all cards to be on show. Until then, a click would only hurry them."""
        self.find(f"#table[data-state={state}]:not(.dealing, .ending)")

    @property
    def cards(self):
        return self.values("#table [data-card]", "data-card")

    @property
    def balance(self):
        return int(self.values("#table", "data-balance")[0])
