/**
 * A number with a fixed count of decimals and a real minus sign; a dash where there is none.
 * @type {(value: number | null | undefined, digits: number) => string}
 */
export function fixed(value, digits) {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) !== 0 ? `−${text}` : text;
}

/** @type {(value: number, digits?: number) => string} */
export const significant = (value, digits = 4) =>
  Number.isFinite(value)
    ? String(Number.isInteger(value) ? value : Number(value.toPrecision(digits))).replace("-", "−")
    : "–";

/** @param {number} share */
export const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

/** How many decimals a step such as 0.05 has. */
export const decimalsOf = (step = 1) => String(step).split(".")[1]?.length ?? 0;

/** A power of ten such as 10⁻³, for the ticks of a logarithmic axis. */
export function powerOfTen(/** @type {number} */ value) {
  const exponent = [...String(Math.round(Math.log10(value)))];
  const raised = exponent.map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
  return { 1: "1", 10: "10" }[value] ?? `10${raised}`;
}

/** Keeps "k = 5" from breaking across lines. */
export const unbroken = (/** @type {string} */ text) => text.replaceAll(" = ", "\u00a0=\u00a0");
