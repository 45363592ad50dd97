"""A hand that taps at exact times, as a double tap needs."""


class Hand:
    """Taps that bear their own time, however slowly they are delivered."""

    def __init__(self, tab, finger=False):
        self.devtools = tab.page.context.new_cdp_session(tab.page)
        self.time = tab.page.evaluate("Date.now() / 1000")
        self.finger = finger

    def tap(self, point, after=0.0, slide=0, count=1):
        self.time += after
        x, y = point
        for step, at_x in enumerate([x, x + slide, x + slide]):
            if step == 1 and not slide:
                continue
            at = {"x": at_x, "y": y}
            if self.finger:
                method, kind = "Touch", ["touchStart", "touchMove", "touchEnd"][step]
                event = {"touchPoints": [at] if step < 2 else []}
            else:
                method, kind = "Mouse", ["mousePressed", "mouseMoved", "mouseReleased"][step]
                event = at | {"button": "left", "clickCount": count}
            stamped = {"type": kind, "timestamp": self.time + step * 0.02}
            self.devtools.send(f"Input.dispatch{method}Event", event | stamped)


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
