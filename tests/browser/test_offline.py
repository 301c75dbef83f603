import json
import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from browser.driver import Figure, open_figure
from browsers import NETLIFY_RULES, Host
from build import DIST
from catalog import ADDRESSES


def wait_until_cached(page):
    expect(page.get_by_text("Ready for offline use")).to_be_visible()


def wait_until_install_fails(page):
    page.wait_for_function("() => window.installFailed")


WATCH_INSTALL = """
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = async (url) => {
        const registration = await register(url);
        const worker = registration.installing;
        worker?.addEventListener("statechange", () => {
            window.installFailed = worker.state === "redundant";
        });
        return registration;
    };"""


@pytest.mark.parametrize("rules", [NETLIFY_RULES, []], ids=["netlify", "no headers"])
def test_one_visit_is_enough_and_nothing_large_is_sent_twice(new_page, tmp_path, rules):
    shutil.copytree(DIST, tmp_path / "course")
    page = new_page(service_workers="allow")
    with Host(tmp_path, rules) as host:
        site = f"{host.url}course/"
        online = open_figure(page, f"{site}knn/?k=9", "knn").readout("rmse")
        wait_until_cached(page)
        large = Counter(path for path, size in host.sent if size > 100_000)
        assert set(large.values()) == {1}, large

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert open_figure(page, f"{site}embed/knn/?k=9", "knn").readout("rmse") == online
    expect(page.locator(".scene canvas")).to_be_visible()
    assert open_figure(page, f"{site}two-scale?s2=12", "two-scale").readout("a1") == -1 / 8
    wait_until_cached(page)
    for address in ADDRESSES if rules else []:
        assert page.goto(site + address).from_service_worker
        expect(page.locator("h1")).to_be_visible()


def deploy(site):
    """Imitate a new build: another id and new revisions of the pages, on the same runtime."""
    old_id = build_of((site / "index.html").read_text())
    for path in [*site.rglob("*.html"), site / "sw.js"]:
        text = path.read_text().replace(old_id, "newer-build")
        path.write_text(text.replace('"revision":"', '"revision":"2'))


def build_of(html):
    return re.search(r'name="build" content="(.*?)"', html)[1]


def wait_for_the_newer_build(page):
    """The new worker takes over once the old one stops, which a debugger can keep it from doing."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    newer = page.locator("meta[name=build][content=newer-build]")
    for _ in range(8):
        try:
            return newer.wait_for(state="attached", timeout=5000)
        except PlaywrightTimeoutError:
            devtools.send("ServiceWorker.stopAllWorkers")
    pytest.fail("Reload did not bring the newer build")


def test_a_new_deploy_is_offered_and_never_mixed_in(new_page, tmp_path):
    site = shutil.copytree(DIST, tmp_path / "site")
    page = new_page(service_workers="allow")
    with Host(site) as host:
        page.goto(f"{host.url}sources/")
        wait_until_cached(page)
        old_build = build_of(page.content())
        deploy(site)
        host.sent.clear()

        figure = open_figure(page, f"{host.url}two-scale/", "two-scale").set(s2=12)
        expect(page).to_have_url(re.compile("s2=12"))
        expect(page.get_by_text("A new version")).to_be_visible()
        other = page.context.new_page()
        other.goto(f"{host.url}sources/")
        assert build_of(page.content()) == build_of(other.content()) == old_build

        page.get_by_role("button", name="Reload").click()
        wait_for_the_newer_build(page)
        assert figure.wait().readout("a1") == -1 / 8
        assert build_of(page.content()) == "newer-build"
        expect(other.get_by_text("A new version")).to_be_visible()
        assert not [path for path, _ in host.sent if "/runtime/" in path]


@pytest.mark.parametrize("trouble", ["interrupted", "full quota", "deploy in the middle"])
def test_a_failed_install_leaves_a_site_that_works_online(new_page, tmp_path, trouble):
    site = shutil.copytree(DIST, tmp_path / "site")
    page = new_page(service_workers="allow")
    page.add_init_script(WATCH_INSTALL)
    with Host(site) as host:
        devtools, origin = page.context.new_cdp_session(page), {"origin": host.url.rstrip("/")}
        if trouble == "interrupted":
            host.refused = ["extras-"]
        elif trouble == "full quota":
            devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 2_000_000})
        else:
            html = (site / "index.html").read_text()
            (site / "index.html").write_text(html.replace(build_of(html), "newer-build"))
        page.goto(f"{host.url}sources/")
        wait_until_install_fails(page)
        expect(page.get_by_text("Ready for offline use")).to_be_hidden()

        host.refused = []
        page.goto(f"{host.url}two-scale/?s2=12")
        assert Figure(page, "two-scale").wait().readout("a1") == -1 / 8
        if trouble == "interrupted":
            wait_until_cached(page)


def test_the_site_is_installable(page, site):
    page.goto(f"{site}sources/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    fields = json.loads(manifest["data"])
    assert fields["display"] == "standalone"
    measure = (
        "async (src) => { const i = new Image(); i.src = src; await i.decode(); return i.width }"
    )
    assert [page.evaluate(measure, site + icon["src"]) for icon in fields["icons"]] == [192, 512]
