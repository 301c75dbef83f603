/** Numbers of any size, for a table that we have never seen. */

import { fixed } from "../draw/format.js";

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en-US");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Writes values of the target to a few digits of the least error, so that all line up and none
 * claims more than is known.
 * @param {Results} results
 * @param {number} [known]  How many digits of that error to give.
 * @returns {(value: number | null | undefined) => string}
 */
export function amountsFor({ choose: { points }, compare }, known = 2) {
  const least = Math.min(...compare.methods.map((/** @type {PerFigure} */ { rmse }) => rmse));
  const scale = Math.max(least, (points.high - points.low) / 1e4) || Math.abs(points.low) || 1;
  const decimals = known - 1 - Math.floor(Math.log10(scale));
  const digits = Math.max(0, Math.min(decimals, 20));
  const plain = new Intl.NumberFormat("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  return (value) => {
    if (typeof value !== "number" || !Number.isFinite(value)) return "–";
    const extreme = decimals > 8 || Math.abs(value) >= 1e13;
    return (extreme ? value.toExponential(3) : plain.format(value)).replace("-", "−");
  };
}

/** @type {(amount: ReturnType<typeof amountsFor>, low: number | null, high: number | null) => string} */
export const interval = (amount, low, high) =>
  Number.isFinite(low) ? `${amount(low)} to ${amount(high)}` : "–";

/** @type {(weight: number, largest: number) => string} To three digits of the largest, so that all line up. */
export const share = (weight, largest) =>
  `${fixed(100 * weight, Math.max(0, -Math.floor(Math.log10(Math.abs(largest)))))}%`;
