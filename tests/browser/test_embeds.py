"""Embeds, in course pages on another origin."""

import pytest
from playwright.sync_api import expect

from browser.driver import Figure
from browsers import Host
from catalog import FIGURES


@pytest.fixture
def course(tmp_path):
    """Serves the given HTML from localhost, which is another site than 127.0.0.1."""
    with Host(tmp_path, rules=[]) as host:

        def publish(html):
            (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}")
            return f"http://localhost:{host.server_port}/"

        yield publish


def iframe(address, more="", width=700, height=600):
    return (
        f'<iframe src="{address}" width={width} height={height} style="border:0" {more}></iframe>'
    )


def test_a_preset_embed_works_in_a_sandbox(page, site, course):
    address = f"{site}embed/knn/?k=7&sigma=0&hide=sigma,rmse&theme=dark"
    page.goto(course(iframe(address, 'sandbox="allow-scripts"')))
    frame = page.frames[1]
    figure = Figure(frame, "knn").wait()
    assert frame.evaluate("origin") == "null"
    assert figure.value("k") == 7
    expect(figure.control("sigma")).to_be_hidden()
    expect(frame.locator("output[name=rmse]")).to_be_hidden()
    expect(frame.locator(".scene canvas")).to_be_visible()
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    assert figure.set(qx=1.5).readout("truth") == pytest.approx(0.997495 + 0.6)
    figure.button("copy-link").click()
    assert "qx=1.5&k=7&sigma=0" in frame.get_by_label("Text to copy").input_value()


def test_pages_and_embeds_work_with_storage_blocked(page, site):
    page.add_init_script("""
        const deny = { get() { throw new DOMException("blocked", "SecurityError"); } };
        for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
            Object.defineProperty(window, name, deny);
        Object.defineProperty(navigator, "serviceWorker", deny);""")
    for address in ("embed/two-scale/", "two-scale/"):
        page.goto(site + address)
        assert Figure(page, "two-scale").wait().set(s2=12).readout("a1") == -1 / 8
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_of_ten_embeds_only_those_seen_start_python_and_none_caches_the_site(new_page, course):
    page = new_page(service_workers="allow")
    with Host() as host:
        embed = iframe(f"{host.url}embed/subsample/") + '<div style="height:1200px"></div>'
        page.goto(course(10 * embed))
        frames = [
            element.element_handle().content_frame() for element in page.locator("iframe").all()
        ]
        Figure(frames[0], "subsample").wait()
        page.locator("iframe").last.scroll_into_view_if_needed()
        Figure(frames[-1], "subsample").wait()
        assert len(page.workers) == 2
        assert not [path for path, _ in host.sent if "sw.js" in path or "extras" in path]


@pytest.mark.parametrize(("width", "height"), [(320, 680), (700, 600), (1000, 520)])
def test_every_embed_fills_its_frame_without_clipping(new_page, site, width, height):
    page = new_page(width, height)
    page.context.route("**/assets/worker*", lambda route: None)  # Layout doesn't need Python.
    for name in FIGURES:
        page.goto(f"{site}embed/{name}/")
        page.locator("svg.drawing > *").first.wait_for(state="attached")
        size = page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]")
        assert size == [width, height], name


def test_the_resize_script_fits_the_frame_to_the_figure(page, site, course):
    embeds = iframe(f"{site}embed/two-scale/", height=150) + iframe(
        f"{site}embed/two-scale/?hide=controls,readouts,actions", height=2000
    )
    listener = "<script>heard = []; onmessage = (event) => heard.push(event.data)</script>"
    page.context.route("**/assets/worker*", lambda route: None)
    page.goto(course(f'{listener}{embeds}<script src="{site}resize.js"></script>'))
    page.wait_for_function(
        "() => [...document.querySelectorAll('iframe')].every(f => f.style.height)"
    )
    assert page.evaluate("heard[0].subject") == "lti.frameResize"
    whole, bare = (element.bounding_box()["height"] for element in page.locator("iframe").all())
    assert 350 < bare < whole < 700
    for frame in page.frames[1:]:
        frame.wait_for_function("() => document.body.scrollHeight <= innerHeight")
