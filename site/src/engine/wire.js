/** Reads the buffer that py/neighborlab/browser/wire.py writes. */

const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint8: Uint8Array,
};

/**
 * Arrays come back as typed views of the buffer; a matrix is a list of its rows.
 * @param {ArrayBuffer} buffer
 * @returns {any}
 */
export function decode(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const arraysStart = Math.ceil((4 + length) / 8) * 8;

  /** @type {(type: keyof typeof ARRAY_TYPES, offset: number, shape: number[]) => unknown} */
  const view = (type, offset, [size, ...rest]) => {
    const Type = ARRAY_TYPES[type];
    if (rest.length === 0) return new Type(buffer, arraysStart + offset, size);
    const stride = rest.reduce((product, side) => product * side, Type.BYTES_PER_ELEMENT);
    return Array.from({ length: size }, (_, row) => view(type, offset + row * stride, rest));
  };

  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(text, (_, value) =>
    value?.$array ? view(value.$array[0], value.$array[1], value.$array[2]) : value,
  );
}
