"""Drives headless Chromium over its DevTools pipe, without any network."""

import base64
import fcntl
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless", "--disable-gpu", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
]
KEY_CODES = {"Tab": 9, "Enter": 13}


class Chromium:
    """One tab. A script that throws or logs fails the next call."""

    def __init__(self, program: str) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        theirs_in, self.commands = os.pipe()
        self.replies, theirs_out = os.pipe()

        def place_pipes() -> None:
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 5)
                    for end in (theirs_in, theirs_out)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # Containers run as root, where Chromium's sandbox cannot start.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *FLAGS, *as_root,
             f"--user-data-dir={self.profile.name}"],
            preexec_fn=place_pipes, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread = b""
        self.calls = 0
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Runtime.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        # Chromium ends when its pipe does.
        os.close(self.commands)
        self.process.wait()
        os.close(self.replies)
        self.profile.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            more = os.read(self.replies, 1 << 20)
            if not more:
                raise EOFError("Chromium has ended")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params}
        os.write(self.commands,
                 json.dumps({**request, **self.session}).encode() + b"\0")
        complaints = ("Runtime.exceptionThrown", "Runtime.consoleAPICalled")
        while (reply := self.receive()).get("id") != self.calls:
            assert reply.get("method") not in complaints, reply
        if "error" in reply:
            raise ConnectionError(reply["error"])
        return reply["result"]

    def run(self, script: str) -> Any:
        """The value of `script`."""
        reply = self.call("Runtime.evaluate", expression=script,
                          returnByValue=True, awaitPromise=True,
                          userGesture=True)
        assert "exceptionDetails" not in reply, (script, reply)
        return reply["result"].get("value")

    def settle(self) -> None:
        """Waits until the page has handled its events and is drawn."""
        self.run("new Promise(done => requestAnimationFrame("
                 "() => requestAnimationFrame(done)))")

    def wait_for(self, condition: str) -> None:
        for _ in range(1200):
            try:
                if self.run(condition):
                    return self.settle()
            except ConnectionError:
                pass  # The document was being replaced.
            time.sleep(0.05)
        raise TimeoutError(condition)

    def load(self, method: str, **params: Any) -> None:
        self.run("window.isOld = true")
        self.call(method, **params)
        self.wait_for("!window.isOld && document.readyState === 'complete'")

    def open(self, url: str) -> None:
        self.load("Page.navigate", url="about:blank")
        self.load("Page.navigate", url=url)

    def reload(self) -> None:
        self.load("Page.reload")

    def back(self) -> None:
        before = json.dumps(self.run("location.href"))
        self.run("history.back()")
        self.wait_for(f"location.href !== {before}")

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width,
                  height=height, deviceScaleFactor=1, mobile=False)
        self.settle()

    def set_theme(self, theme: str) -> None:
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": theme}])
        self.settle()

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key,
                      windowsVirtualKeyCode=KEY_CODES[key],
                      text="\r" if key == "Enter" else "")
        self.settle()

    def texts(self, selector: str) -> list[str]:
        """The text of each visible element that `selector` matches."""
        return list(self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter(node => node.checkVisibility())"
            ".map(node => node.innerText)"))

    def text(self, selector: str) -> str:
        return "\n".join(self.texts(selector))

    def click(self, selector: str) -> None:
        self.run(f"document.querySelector({json.dumps(selector)}).click()")
        self.settle()

    def enter(self, selector: str, value: str) -> None:
        """Types into a field, or picks from a list."""
        self.run(f"""{{
            const field = document.querySelector({json.dumps(selector)});
            field.focus();
            field.value = {json.dumps(value)};
            for (const name of ['input', 'change'])
              field.dispatchEvent(new Event(name));
        }}""")
        self.settle()

    def screenshot(self, path: Path) -> None:
        picture = self.call("Page.captureScreenshot")
        path.write_bytes(base64.b64decode(picture["data"]))
