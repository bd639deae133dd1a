"""WebKit and Firefox, driven through Selenium, since Playwright drives only its own builds of them."""

import base64
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests import needs

# WebKit's small browser asks where to save, in a box that no driver reaches. So in place of saving a file,
# the engine fetches it.
CATCH_FILES = """
    window.saved = null;
    const take = (link) => (window.saved = fetch(link.href).then((reply) => reply.blob()));
    const click = HTMLAnchorElement.prototype.click;
    HTMLAnchorElement.prototype.click = function () { this.download ? take(this) : click.call(this); };
    addEventListener("click", (event) => {
        const link = event.target.closest("a[download]");
        if (link && !event.defaultPrevented) { event.preventDefault(); take(link); }
    }, { once: true });
"""
READ_FILE = """
    const reader = new FileReader();
    reader.onload = () => arguments[0](reader.result.split("base64,")[1]);
    window.saved.then((file) => reader.readAsDataURL(file));
"""
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # So it reaches nothing but our server.
    with webdriver.Firefox(options, webdriver.FirefoxService(needs.program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = needs.program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = str(browser or needs.missing("WebKit's MiniBrowser"))
    options.add_argument("--automation")
    screen = [needs.program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {
                "DISPLAY": f":{xvfb.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Visitor:
    """Selenium's driver, made to wait as Playwright does."""

    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        self.run = driver.execute_script
        driver.set_window_size(1400, 950)

    def until(self, what, condition):
        passing = [
            exceptions.ElementClickInterceptedException,
            exceptions.ElementNotInteractableException,
            exceptions.StaleElementReferenceException,
        ]
        wait = WebDriverWait(self.driver, 90, poll_frequency=0.1, ignored_exceptions=passing)
        return wait.until(lambda _: condition(), f"Waited for {what}")

    def find(self, selector):
        """The first match of a CSS selector, or of an XPath if it starts with a slash."""
        by = By.XPATH if selector.startswith("/") else By.CSS_SELECTOR
        return self.until(selector, lambda: self.driver.find_element(by, selector))

    def open(self, link):
        self.driver.get(f"{self.address}/{link}")
        self.run(NOTE_ERRORS)
        self.settle()

    def settle(self):
        self.find(".war-page[data-state=ready]")

    def bring(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def click(self, selector):
        self.until(f"a click on {selector}", lambda: self.bring(selector).click() or True)

    def saved_by(self, selector):
        self.run(CATCH_FILES)
        self.click(selector)
        self.until("a file", lambda: self.run("return Boolean(window.saved)"))
        return base64.b64decode(self.driver.execute_async_script(READ_FILE))

    def pasted(self):
        box = self.run("return document.body.appendChild(document.createElement('textarea'))")
        self.run("arguments[0].style = 'position: fixed; top: 0; z-index: 9999'", box)
        box.send_keys(Keys.CONTROL, "v")
        text = self.until("the clipboard", lambda: box.get_property("value"))
        self.run("arguments[0].remove()", box)
        return text
