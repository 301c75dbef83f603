// Optional, for a course page: gives each embedded Neighborlab figure the height that suits it.
{
  const embeds = () =>
    [...document.querySelectorAll("iframe")].filter((f) => /\/embed\//.test(f.src));
  addEventListener("message", ({ source, data }) => {
    const frame = embeds().find(({ contentWindow }) => contentWindow === source);
    if (frame && data?.subject === "lti.frameResize")
      frame.style.height = `${Number(data.height)}px`;
  });
  for (const frame of embeds())
    frame.contentWindow?.postMessage({ subject: "neighborlab.height" }, "*");
}
