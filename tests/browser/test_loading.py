"""What a page shows before Python is up, and when something fails."""

import pytest
from playwright.sync_api import expect

from browser.driver import Figure, drag, open_figure
from browsers import Host, launch_chromium
from build import DIST


def hold_runtime(page):
    """Keeps the NumPy layer from arriving, until the function returned is called."""
    held = []
    page.context.route("**/runtime/numpy-*", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()

    return release


def test_the_preview_comes_first_and_input_while_loading_is_kept(page, site):
    release = hold_runtime(page)
    page.goto(f"{site}bagging/?rank-weights.n=20")
    figure, linked = Figure(page, "subsample"), Figure(page, "rank-weights")
    expect(figure.element.locator(".observations .dot")).to_have_count(24)
    page.wait_for_function("() => document.querySelector('.status progress')?.value > 0.5")
    assert page.locator(".status progress").first.evaluate("bar => bar.value") < 0.9
    assert figure.wait("preview").readout("expected-rank") == 25 / 7
    assert linked.readout("weight") is None
    expect(linked.element.locator("svg.drawing")).to_have_css("opacity", "0.3")

    assert figure.enter(s=4).readout("expected-rank") is None
    release()
    assert figure.wait().readout("expected-rank") == 5
    assert linked.wait().readout("weight") == pytest.approx(680 / 4845)
    expect(linked.element.locator("svg.drawing")).to_have_css("opacity", "1")


def test_retry_keeps_the_settings_after_failed_downloads_and_a_killed_worker(page):
    with Host(rules=[]) as host:  # Without cache headers, each retry asks for every file again.
        figure = Figure(page, "two-scale")
        host.refused = ["/assets/worker"]
        page.goto(f"{host.url}two-scale/?s1=6")
        expect(figure.wait("error").element).to_contain_text("Python could not load")
        for part in ("interpreter-", "stdlib-"):
            host.refused = [part]
            figure.button("retry").click()
            expect(figure.element).to_contain_text(f"answered 503 for {part}")
        assert figure.enter(s2=12).readout("a1") is None
        host.refused = []
        figure.button("retry").click()
        assert figure.wait().readout("a1") == pytest.approx(-1 / 3)

        page.workers[-1].evaluate("setTimeout(() => close())")
        expect(figure.wait("error").element).to_contain_text("Python stopped")
        figure.enter(s2=18).button("retry").click()
        assert figure.wait().readout("a1") == pytest.approx(-1 / 8)


def test_a_view_that_failed_to_load_is_retried_with_its_settings(page):
    with Host() as host:
        host.refused = ["/assets/two-scale"]
        page.goto(f"{host.url}two-scale/")
        figure = Figure(page, "two-scale").wait("error").enter(s2=12)
        host.refused = []
        figure.button("retry").click()
        assert figure.wait().readout("a1") == pytest.approx(-1 / 8)
        expect(figure.element.locator(".observations")).to_be_visible()


def check_view_from_above(figure, cause):
    expect(figure.element.locator(".stage")).to_contain_text(cause)
    expect(figure.set(k=7).element.locator(".top-view .dot.neighbor")).to_have_count(7)
    before = figure.readout("prediction")
    drag(figure.page, figure.element.get_by_label("Query, from above"), 60, 0)
    assert figure.wait().readout("prediction") != before


def test_without_webgl(playwright, site):
    with launch_chromium(playwright, "--disable-3d-apis") as browser:
        figure = open_figure(browser.new_page(service_workers="block"), f"{site}knn/", "knn")
        check_view_from_above(figure, "WebGL isn’t available")


def test_without_threejs(page):
    with Host() as host:
        host.refused = ["/assets/scene"]
        check_view_from_above(open_figure(page, f"{host.url}knn/", "knn"), "3D code didn’t load")


def test_a_lost_webgl_context_comes_back_with_the_same_picture(page, site):
    figure = open_figure(page, f"{site}knn/?k=7&fitted=1", "knn")
    before = figure.download("png")
    context = page.evaluate_handle(
        "document.querySelector('.scene canvas').getContext('webgl2')"
        ".getExtension('WEBGL_lose_context')"
    )
    context.evaluate("context => context.loseContext()")
    check_view_from_above(figure, "took WebGL away")
    context.evaluate("context => context.restoreContext()")
    expect(figure.element.locator(".scene canvas")).to_be_visible()
    assert figure.set(qx=0, qz=0).download("png") == before


def test_opened_from_a_file_a_page_says_how_to_serve_it(page):
    page.goto((DIST / "knn" / "index.html").as_uri())
    expect(page.get_by_text("neighborlab serve")).to_be_visible()


def test_without_javascript_a_lesson_keeps_its_pictures_and_numbers(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}bagging/")
    figure = Figure(page, "subsample").element
    expect(figure.locator(".observations")).to_be_visible()
    expect(figure.locator("output[name=expected-rank]")).to_have_text("3.57")
    assert figure.locator(".description").bounding_box()["width"] > 300
    expect(figure.locator("input[name=s]")).to_be_hidden()
