"""Pages open in Chromium, and a tab that is driven alike in Chromium and in Firefox."""

import base64
import subprocess

import pytest

from tests.report.documents.web.waiting import PATIENCE, soon


@pytest.fixture
def visit(browser):
    contexts = []

    def open_page(path, width=1440, height=900, part="", **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.complaints, page.requests_made = [], []
        page.on("console", lambda message: page.complaints.append(message.text))
        page.on("pageerror", lambda error: page.complaints.append(str(error)))
        page.on("request", lambda request: page.requests_made.append(request.url))
        page.goto(path.as_uri() + part)
        if options.get("java_script_enabled", True):
            page.evaluate(AT_REST)
        return page

    yield open_page
    for context in contexts:
        context.close()


AT_REST = """(async () => {
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  await document.fonts.ready;
  for (let still = 0, before; still < 3; before = scrollY) {
    await new Promise(requestAnimationFrame);
    still = scrollY === before ? still + 1 : 0;
  }
})()"""


class ChromiumTab:
    def __init__(self, page):
        self.page, self.run, self.go = page, page.evaluate, page.goto
        self.reload, self.back, self.press = page.reload, page.go_back, page.keyboard.press
        self.forward = page.go_forward

    def click(self, selector):
        self.page.locator(f"{selector}:visible").first.click()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def pdf(self):
        return self.page.pdf(format="A4")


class FirefoxTab:
    """Playwright drives only its own build of Firefox, so the system's is driven by Selenium."""

    def __init__(self, driver):
        self.driver, self.go, self.reload, self.back = driver, driver.get, driver.refresh, driver.back
        self.forward = driver.forward

    def run(self, expression):
        return self.driver.execute_script("return eval(arguments[0])", expression)

    def click(self, selector):
        next(
            item for item in self.driver.find_elements("css selector", selector) if item.is_displayed()
        ).click()

    def press(self, key):
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(getattr(Keys, key.removeprefix("Arrow").upper())).perform()

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)

    def pdf(self):
        from selenium.webdriver.common.print_page_options import PrintOptions

        paper = PrintOptions()
        paper.set_page_size(PrintOptions.A4)
        return base64.b64decode(self.driver.print_page(paper))


class Reader:
    """Someone with an English browser. Each action waits until the page has come to rest."""

    def __init__(self, tab, site):
        self.tab, self.site = tab, site

    def __getattr__(self, name):
        def act(*arguments):
            if name in ("back", "forward", "reload"):
                self.pause()
            result = getattr(self.tab, name)(*arguments)
            self.rest()
            return result

        return act

    def rest(self):
        self.tab.run(AT_REST)

    def pause(self):
        """As a person does before pressing Back or Reload. The page notes its place four times a second.

        The page's own clock is used, on which its timer runs first however busy the machine is.
        """
        self.tab.run("new Promise((done) => setTimeout(done, 300))")

    def open(self, address, width=1440, height=800):
        self.resize(width, height)
        self.go(f"{self.site.as_uri()}/{address}")

    def each(self, selector, value):
        """`value`, a script in terms of `item`, for every match that is displayed."""
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.tab.run(f"{found}.filter(item => item.checkVisibility()).map(item => {value})")

    def value(self, expression):
        return soon(lambda: self.tab.run(expression))

    def shows(self, selector, value):
        return soon(lambda: self.each(selector, value))

    def languages(self):
        return self.shows("header .cell", "item.lang")

    def top_of(self, selector):
        return self.each(selector, "item.getBoundingClientRect().top")[0]

    def scroll_to(self, selector):
        self.run(f"document.querySelector({selector!r}).scrollIntoView()")

    def choose(self, code):
        """On a page of one language, that leads to another page."""
        link = f".languages [hreflang={code}]" if code else ".languages .both"
        self.tab.click(link)
        assert self.shows(link, "item.getAttribute('aria-current')") == ["true"]
        self.rest()

    def printed_pages(self, pdftotext):
        text = subprocess.check_output([pdftotext, "-raw", "-", "-"], input=self.tab.pdf()).decode()
        return [" ".join(page.split()) for page in text.split("\f")]


@pytest.fixture(scope="package")
def firefox(tool):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = tool("firefox-esr"), True
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "en-GB, en")
    with webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver"))) as driver:
        driver.set_script_timeout(PATIENCE)
        yield driver


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    """With nothing remembered from another test."""
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_context(locale="en-GB") as context:
            context.set_default_timeout(PATIENCE * 1000)
            yield ChromiumTab(context.new_page())
    else:
        driver = request.getfixturevalue("firefox")
        user = driver.browser.create_user_context()
        first = driver.current_window_handle
        driver.switch_to.window(driver.browsing_context.create(type="tab", user_context=user))
        yield FirefoxTab(driver)
        driver.switch_to.window(first)
        driver.browser.remove_user_context(user)


@pytest.fixture
def reader(tab, lesson):
    return Reader(tab, lesson / "site")
