/** Dividing a drawing into panels. */

/** Below this width, panels stack and curves are named in a legend. */
export const NARROW = 560;

/** @type {(canvas: {width: number, height: number}, top?: number) => Box} */
export const boxBelow = ({ width, height }, top = 0) => ({
  left: 0,
  top,
  width,
  height: height - top,
});

/** @type {(box: Box, start: "left" | "top", size: "width" | "height", shares: number[], gap: number) => Box[]} */
function divide(box, start, size, shares, gap) {
  const unit = (box[size] - gap * (shares.length - 1)) / shares.reduce((a, b) => a + b);
  let position = box[start];
  return shares.map((share) => {
    const part = { ...box, [start]: position, [size]: share * unit };
    position += share * unit + gap;
    return part;
  });
}

/** @type {(box: Box, shares: number[], gap?: number) => Box[]} */
export const rows = (box, shares, gap = 6) => divide(box, "top", "height", shares, gap);

/** @type {(box: Box, shares: number[], gap?: number) => Box[]} */
export const columns = (box, shares, gap = 16) => divide(box, "left", "width", shares, gap);
