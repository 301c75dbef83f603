"""axe-core's rules for WCAG 2.2 AA, and its best practices."""

from toolchain import SITE

RUN = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], iframes: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


def violations(page):
    """What axe-core finds on the page as it stands, in the light theme and in the dark."""
    page.evaluate((SITE / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {violation}" for violation in page.evaluate(RUN)]
    return found
