"""Headless Firefox and Chromium, behind the one interface that the tests read with.

Each is given its driver's path, so Selenium never looks for one to download.
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


class Reader:
    def __init__(self, driver, site, downloads):
        self.driver, self.site, self.downloads = driver, site, downloads
        self.run = driver.execute_script
        self._complaints = []
        driver.set_script_timeout(300)
        driver.command_executor.client_config.websocket_interval = 0.005
        driver.script.add_console_message_handler(self._note_message)
        driver.script.add_javascript_error_handler(self._note_message)
        driver.network.add_event_handler("before_request", self._note_request)
        driver.network.add_event_handler("response_started", self._note_response)

    def open(self, page, *, width=1280, theme="light", scripts=True, site=None):
        tab = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(tab, {"width": width, "height": 900})
        self._emulate(theme, scripts)
        self.driver.get(f"{site or self.site}/{page}")

    def one(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def click(self, element):
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
        element.click()

    def wait(self, condition):
        return WebDriverWait(self.driver, 60, poll_frequency=0.05).until(lambda _: condition())

    def clipboard(self):
        return self.run("return navigator.clipboard.readText()")

    def download(self, button):
        """Clicks the button, and gives the name and bytes of the file that it saves."""
        self.click(button)

        def finished():
            files = list(self.downloads.iterdir())
            partial = any(f.suffix in {".part", ".crdownload"} or f.name[0] == "." for f in files)
            return not partial and [f for f in files if f.stat().st_size]

        [file] = self.wait(finished)
        content = file.read_bytes()
        file.unlink()
        return file.name, content

    def complaints(self):
        """Console errors, missing files, and requests that left the site, since the last call."""
        self.driver.browsing_context.get_tree()  # its reply follows the events so far
        found, self._complaints = self._complaints, []
        return found

    def _note_message(self, entry):
        if entry.level == "error":
            self._complaints.append(entry.text)

    def _note_request(self, event):
        address = event["request"]["url"]
        if address.startswith("http") and not address.startswith(f"{self.site}/"):
            self._complaints.append(f"request to {address}")

    def _note_response(self, event):
        status, address = event["response"]["status"], event["request"]["url"]
        # After Back, Firefox asks for an icon of its own accord.
        if status >= 400 and address != f"{self.site}/favicon.ico":
            self._complaints.append(f"{status} for {address}")


class Firefox(Reader):
    """conda-forge's build, which leaves it to us to find the libraries beside it."""

    def __init__(self, site, downloads):
        geckodriver = _program("geckodriver")
        prefix = geckodriver.parents[1]
        options = _with_common_settings(webdriver.FirefoxOptions(), site)
        options.binary_location = str(prefix / "bin" / "FirefoxApp" / "firefox")
        options.add_argument("--headless")
        options.preferences.update(
            {
                "browser.download.dir": str(downloads),
                "browser.download.folderList": 2,
                "browser.download.alwaysOpenPanel": False,
                "dom.events.testing.asyncClipboard": True,
                "ui.prefersReducedMotion": 1,
            }
        )
        environment = {
            "LD_LIBRARY_PATH": str(prefix / "lib"),
            # Without this, a release build ignores the driver's order not to fetch its settings.
            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
        }
        service = webdriver.FirefoxService(
            str(geckodriver),
            service_args=["--allow-system-access"],  # to change preferences between pages
            env=os.environ | environment,
        )
        super().__init__(webdriver.Firefox(options, service), site, downloads)

    def _emulate(self, theme, scripts):
        with self.driver.context("chrome"):
            self.run(
                "Services.prefs.setIntPref(arguments[0], arguments[1]);"
                "Services.prefs.setBoolPref('javascript.enabled', arguments[2]);",
                "layout.css.prefers-color-scheme.content-override",
                ["dark", "light"].index(theme),
                scripts,
            )


class Chromium(Reader):
    FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update
        --disable-features=NetworkTimeServiceQuerying"""

    def __init__(self, site, downloads):
        options = _with_common_settings(webdriver.ChromeOptions(), site)
        for flag in self.FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        driver = webdriver.Chrome(options, webdriver.ChromeService(str(_program("chromedriver"))))
        driver.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardReadWrite"]})
        super().__init__(driver, site, downloads)

    def _emulate(self, theme, scripts):
        media = {"prefers-color-scheme": theme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in media.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})


BROWSERS = {"firefox": Firefox, "chromium": Chromium}


def _program(name):
    found = shutil.which(name)
    if not found:
        pytest.fail(f"{name} is not on the PATH; WARPBOOK_BROWSER picks from {list(BROWSERS)}")
    return Path(found)


def _with_common_settings(options, site):
    options.enable_bidi = True
    # Requests for other hosts go to the site's own server, which passes none on.
    proxy = site.removeprefix("http://")
    options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
    return options
