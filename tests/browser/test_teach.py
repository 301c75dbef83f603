import re
from html import unescape

from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import Figure
from catalog import EXERCISES, FIGURES, render
from neighborlab import exercises


def test_the_builders_code_is_the_embed_that_it_previews(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    # Fifteen previews, each starting Python, would only cost time.
    page.context.route(re.compile("/embed/(?!two-scale)"), lambda route: route.fulfill(body=""))
    page.goto(f"{site}teach/")
    builder, entries = page.locator("nn-embed-builder:defined"), page.evaluate("history.length")
    choice, code = builder.get_by_label("Figure", exact=True), builder.get_by_label("Embed code")
    inside = page.frame_locator("nn-embed-builder iframe")
    ready = inside.locator("nn-figure[data-state=ready]")

    def expect_address(address):
        pattern = re.escape(f'src="{site}embed/{address}"'.replace("&", "&amp;"))
        expect(code).to_have_value(re.compile(pattern))

    for name in FIGURES:
        choice.select_option(name)
        expect_address(f"{name}/")
    choice.select_option("two-scale")
    builder.scroll_into_view_if_needed()
    # The preview's Python settles s1 < s2, and a drag in the preview counts as a setting.
    builder.get_by_role("slider", name="Smaller scale").fill("10")
    expect_address("two-scale/?s1=10&s2=11")
    inside.get_by_label("Query. Arrow keys move it.").press("ArrowRight")
    expect(builder.get_by_role("slider", name="Query x")).to_have_value("0.26")

    builder.get_by_role("checkbox", name="Smaller scale").uncheck()
    builder.get_by_role("button", name="Readouts to show: all or none").click()
    builder.get_by_label("Theme").select_option("dark")
    builder.get_by_label("Height").fill("480")
    expect_address("two-scale/?x=0.26&s1=10&s2=11&hide=s1,readouts&theme=dark")
    expect(ready.locator("input[name=s2]")).to_have_value("11")
    expect(ready.locator("input[name=s1]")).to_be_hidden()
    expect(ready.locator(".readouts")).to_be_hidden()
    expect(inside.locator("html")).to_have_css("color-scheme", "dark")
    assert builder.locator("iframe").bounding_box()["height"] == 480
    assert page.evaluate("history.length") == entries

    builder.get_by_role("button", name="Copy the code").click()
    expect(builder.locator("[name=copy-code]")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert 'height="480"' in copied
    page.goto(unescape(re.search(r'src="(.*?)"', copied)[1]))
    shown = Figure(page, "two-scale").wait().readout("prediction")
    assert abs(shown - render("two-scale", x=0.26, s1=10, s2=11)["readouts"]["prediction"]) < 1e-9


def test_worked_answers_and_homework_links_follow_the_seed(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.context.route("**/embed/**", lambda route: route.fulfill(body=""))
    page.goto(f"{site}teach/#answers")
    answers = page.locator("nn-answers:defined")
    answers.get_by_label("Seed", exact=True).fill("77.2")
    page.keyboard.press("Enter")
    expect(answers.get_by_role("status")).to_contain_text("in steps of 1; using 77")
    worked = [f"Answer. {exercises.solve(*key, 77)['solution']}" for key in EXERCISES]
    texts = answers.locator(".sheet-answer").all_text_contents()
    assert sorted(text.replace("\xa0", " ") for text in texts) == sorted(worked)

    answers.get_by_text("Lesson 2:").first.click()
    assert violations(page) == []
    copy = answers.get_by_role("button", name="Copy the link: Count the winners")
    copy.click()
    expect(copy).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site}bagging/?exercise=count&exercise.seed=77"
    answers.get_by_role("link", name=re.compile("See it in the figure.*Count")).click()
    figure = Figure(page, "rank-weights").wait()
    assert abs(figure.readout("weight") - exercises.problem("bagging", "count", 77).answer) < 1e-9


def test_without_scripts_the_page_has_addresses_and_the_default_answers(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}teach/")
    expect(page.get_by_role("link", name=re.compile("^embed."))).to_have_count(len(FIGURES))
    page.locator("summary", has_text="Lesson 1:").click()
    expect(page.get_by_text(exercises.solve("knn", "weigh", 2026)["solution"])).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
