// Runs before the first paint, and from file://, where modules don't.
{
  const root = document.documentElement;
  root.classList.add(location.protocol === "file:" ? "file" : "scripted");
  let theme = new URLSearchParams(location.search).get("theme")?.toLowerCase();
  try {
    // An embed looks the same for every reader, whatever they chose on the site itself.
    if (!root.classList.contains("embed"))
      theme ??= localStorage.getItem("neighborlab.theme") ?? "";
  } catch {
    // Storage is blocked: follow the system's theme.
  }
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}
