// Moves random controls of the page's figures, mostly faster than Python can answer.
window.changeAtRandom = async (count, seed) => {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const figures = [...document.querySelectorAll("nn-figure")];
  const controls = [...document.querySelectorAll("nn-figure .controls :is(input, select)")].filter(
    (control) => control.type !== "hidden",
  );
  for (let done = 1; done <= count; done++) {
    const control = pick(controls);
    if (control.type === "checkbox") control.checked = !control.checked;
    else if (control.options) control.value = pick(control.options).value;
    else {
      // Seeds and counters stay small: a long simulation would only repeat its first steps.
      const most = control.type === "range" ? control.max : Math.min(control.max, 12);
      control.value = Number(control.min) + random() * (most - control.min);
    }
    control.dispatchEvent(new Event("input", { bubbles: true }));
    if (done % 20 === 0) await scheduler.yield();
    if (done % 100 === 0) await Promise.all(figures.map((figure) => figure.currentFrame()));
  }
};
