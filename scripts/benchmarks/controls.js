// Times a figure's controls in its page: from the input event until the new frame is laid out.
// Returns each visible control's times in seconds, and the values that it went through.
// The controls named in `closely` are moved often enough for a 95th percentile to mean something.
async (figure, closely) => {
  const results = {};
  const start = figure.values;
  const idle = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)));
  for (const { name, control } of figure.declaration.parameters) {
    const input = figure.querySelector(`.controls [name=${name}]`);
    if (input.closest("[hidden]") || control === "points") continue;
    const [seconds, values] = [[], []];
    for (let turn = 1; turn <= (closely.includes(name) ? 100 : 8); turn++) {
      const [low, high] = [Number(input.min), Number(input.max)];
      if (control === "checkbox") input.checked = !input.checked;
      else if (control === "select") input.selectedIndex = (input.selectedIndex + 1) % input.length;
      else if (control === "slider") input.value = low + ((turn * 0.618034) % 1) * (high - low);
      else input.value = Number(input.value) + 1;
      await idle();
      const begin = performance.now();
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await figure.currentFrame();
      figure.stage.svg.getBBox();
      seconds.push((performance.now() - begin) / 1000);
      values.push(figure.values);
    }
    results[name] = { seconds, values };
    figure.load(start);
    await figure.currentFrame();
  }
  return results;
};
