"""Assertions that wait for a browser."""

import time

PATIENCE = 120  # seconds, which only a failing test uses up


class soon:  # named as it reads: `assert soon(reader.languages) == ["en"]`
    """What `look()` gives, looked at again until the comparison holds, or by itself until it is true."""

    def __init__(self, look):
        self.look, self.seen = look, None

    def comes_to(self, holds):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.seen = self.look()
                if holds(self.seen):
                    return True
            except Exception as error:  # such as a page that is leaving
                self.seen = error
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)

    def __eq__(self, wanted):
        return self.comes_to(lambda seen: seen == wanted)

    def __bool__(self):
        return self.comes_to(bool)

    def __repr__(self):
        return repr(self.seen)
