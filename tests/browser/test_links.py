import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from browser.driver import Figure, open_figure


def test_the_address_follows_every_figure_without_growing_the_history(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    first = open_figure(page, f"{site}bagging/", "subsample")
    second = Figure(page, "rank-weights")
    entries = page.evaluate("history.length")
    first.set(x=0.07, s=9, draws=30)
    second.set(rank=5)
    link = f"{site}bagging/?x=0.07&s=9&draws=30&rank-weights.rank=5"
    expect(page).to_have_url(link)
    assert page.evaluate("history.length") == entries
    second.button("copy-link").click()
    expect(second.button("copy-link")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{link}#rank-weights"

    numbers = first.readout("sampled"), second.readout("weight")
    page.reload()
    assert (first.wait().readout("sampled"), second.wait().readout("weight")) == numbers

    first.button("reset").click()
    expect(page).to_have_url(f"{site}bagging/?rank-weights.rank=5")
    page.get_by_role("link", name="rank 9").click()
    expect(page).to_have_url(f"{site}bagging/?rank-weights.rank=9")
    assert page.evaluate("history.length") == entries


def test_a_distant_try_this_link_keeps_the_readers_place(page, site):
    page.goto(f"{site}bagging/")
    link = page.get_by_role("link", name="x = 0.27")
    link.click()
    expect(Figure(page, "subsample").control("x")).to_have_value("0.27")
    expect(link).not_to_be_in_viewport()
    back = page.get_by_role("button", name="Back to the text")
    back.click()
    expect(link).to_be_in_viewport()
    expect(link).to_be_focused()
    expect(back).to_be_hidden()


def test_a_damaged_link_is_repaired_and_the_reader_is_told(page, site):
    query = "k=400&knn.n=200&sigma=lots&<b>bold</b>=1&utm_source=mail"
    figure = open_figure(page, f"{site}knn/?{query}", "knn")
    assert (figure.value("k"), figure.value("sigma")) == (200, 0.3)
    notes = figure.element.locator(".notes")
    for words in ("k = 400 is outside 1 to 200", "sigma = lots is not a number", "“<b>bold</b>”"):
        expect(notes).to_contain_text(words)
    expect(notes).not_to_contain_text("utm")
    expect(page).to_have_url(f"{site}knn/?k=200&n=200&utm_source=mail")
    expect(figure.set(k=3).element.locator(".notes")).to_be_empty()


def test_saving_embedding_and_the_table(page, site):
    figure = open_figure(page, f"{site}two-scale/?s2=12", "two-scale")
    drawing = ElementTree.fromstring(figure.download("svg"))
    assert "BNN, s₂ = 12" in "".join(drawing.itertext())
    curves = drawing.findall(".//{http://www.w3.org/2000/svg}path")
    assert all(curve.get("stroke").startswith("rgb") for curve in curves)
    assert len(curves) >= 4
    assert figure.download("png").startswith(b"\x89PNG")

    figure.button("show-data").click()
    expect(page.get_by_role("dialog").get_by_role("row")).to_have_count(25)
    page.keyboard.press("Escape")
    figure.button("embed").click()
    address = re.search('src="(.*?)"', page.get_by_label("Embed code").input_value())[1]
    assert address == f"{site}embed/two-scale/?s2=12"
