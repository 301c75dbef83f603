"""The first three lessons in the system's Firefox, which Playwright can't drive."""

import socket

import pytest
from marionette_driver import By, Keys, Wait
from marionette_driver.marionette import Marionette

from browsers import find_browser
from catalog import render


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    path = find_browser("FIREFOX", "firefox-esr", "firefox")
    driver = Marionette(
        bin=path, port=port, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path)
    )
    driver.start_session()
    driver.set_window_rect(width=1366, height=900)
    yield driver
    driver.cleanup()


def find(firefox, selector):
    return Wait(firefox, 60).until(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))[0]


def test_the_first_lessons(firefox, site):
    for lesson, name, stepped, query, preset in [
        ("knn", "knn", "k", "qx", {"k": 12, "fitted": 1}),
        ("bagging", "subsample", "draws", "x", {"s": 9, "draws": 40}),
        ("two-scale", "two-scale", "s2", "x", {"s2": 13}),
    ]:
        firefox.navigate(f"{site}{lesson}/?" + "&".join(f"{k}={v}" for k, v in preset.items()))
        ready = f"[figure={name}][data-state=ready]"

        def check(asked, name=name, ready=ready):
            expected = render(name, **asked)["readouts"]
            shown = {
                readout: find(firefox, f"{ready} output[name={readout}]").get_attribute(
                    "data-value"
                )
                for readout in expected
            }
            numbers = {readout: float(value or "nan") for readout, value in shown.items()}
            assert numbers == pytest.approx(expected, nan_ok=True)

        check(preset)
        find(firefox, f"{ready} input[name={stepped}]").send_keys(Keys.ARROW_UP)
        moved = preset | {stepped: preset[stepped] + 1}
        check(moved)

        slider = find(firefox, f"{ready} input[name={query}]")
        before = float(slider.get_property("value"))
        marker = find(firefox, f"{ready} [aria-label^=Query] .target")
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=marker).pointer_down()
        mouse.pointer_move(-40, 0, origin="pointer").pointer_up().perform()
        assert float(slider.get_property("value")) < before
    assert find(firefox, ".offline-mark:not(:empty)").text == "Ready for offline use"
