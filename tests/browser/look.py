"""Checks of how a drawing looks, at the sizes of a laptop, a tablet and a phone."""

SCREENS = [(1366, 768), (768, 1024), (360, 740)]

LABEL_FAULTS = """(figure) => {
    const drawing = figure.querySelector("svg.drawing");
    const edge = figure.getBoundingClientRect();
    const labels = [...drawing.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const faults = [];
    const boxes = labels.map((label) => {
        const { a, b } = label.getScreenCTM();
        const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
        if (size < 11.95) faults.push(`${label.textContent} is ${size} px`);
        // A line's box is taller than its letters.
        const { left, right, top, height } = label.getBoundingClientRect();
        if (left < edge.left || right > edge.right) faults.push(`${label.textContent} is cut off`);
        return { left, right, top: top + 0.2 * height, bottom: top + 0.8 * height };
    });
    boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
            faults.push(`${labels[i].textContent} overlaps ${labels[j].textContent}`);
    }));
    return faults.map((fault) => `${figure.id} at ${innerWidth} px: ${fault}`);
}"""

TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
