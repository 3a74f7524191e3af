"""A running hw-studio, and a browser on it."""

import http.client
import json
import os
import shutil
import signal
import subprocess
import time
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

PATIENCE = 120


class Studio:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(["hw-studio", "--quiet", *arguments], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, text=True)
        self.url = self.process.stdout.readline().strip()
        self.address = urlsplit(self.url)

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        self.process.stdout.close()
        assert self.process.wait(PATIENCE) == 0

    def request(self, path, body=None, headers={}, method=None):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        try:
            whole = path if path.startswith("/") else self.address.path + path
            text = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method or ("GET" if body is None else "POST"), whole, text, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def get(self, path):
        status, content = self.request(path)
        assert status == 200, content
        return content

    def ask(self, path, /, **body):
        status, content = self.request(path, body)
        assert status == 200, content
        return json.loads(content)

    def set(self, stage, option, value):
        return self.ask("set", stage=stage, option=option, value=value)

    def states(self, version=0):
        """Each state from now, up to the first in which that version or a later one is done."""
        state, end = {"news": -1}, time.monotonic() + PATIENCE
        while time.monotonic() < end:
            state = self.ask("state", after=state["news"])
            yield state
            if not state["busy"] and state["version"] >= version:
                return
        raise TimeoutError(state)

    def finished(self, version=0):
        return list(self.states(version))[-1]


class Browser(webdriver.Chrome):
    def __init__(self, width=1366, height=768):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)
        self.resize(width, height)

    def resize(self, width, height):
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def one(self, selector):
        return self.until(lambda: next((found for found in self.find_elements("css selector", selector) if found.is_displayed()), None))

    def until(self, condition):
        return WebDriverWait(self, PATIENCE, 0.02).until(lambda _: condition())

    def version(self):
        return int(self.execute_script("return document.body.dataset.version ?? 0"))

    def settle(self, before=0):
        """Waits until a version after that one is on the screen, or has failed."""
        self.until(lambda: self.version() > before and self.execute_script("return document.body.dataset.state") != "busy")

    def at(self, x, y):
        """Actions that begin with the pointer at shares of the picture's width and height."""
        sheet = self.one("#sheet")
        size = sheet.size
        return webdriver.ActionChains(self, duration=0).move_to_element_with_offset(sheet, round((x - 0.5) * size["width"]), round((y - 0.5) * size["height"]))
