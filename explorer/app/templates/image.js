// Turns what codes.py sent into the pixels of one map, and the codes that hovering reads.
const { ndarray } = Bokeh.require("core/util/ndarray")

// Calls `put` with the bin, the diagonal and the code of each cell in a patch.
function unpack(patch, bins, diagonals, put) {
  const words = patch.length && Math.ceil((bins * diagonals) / 16)
  for (let word = 0, next = words; word < words; word++) {
    for (let bits = patch[word]; bits; bits &= bits - 1) {
      const cell = word * 16 + 31 - Math.clz32(bits & -bits)
      const bin = (cell / diagonals) | 0
      put(bin, cell - bin * diagonals, patch[next++])
    }
  }
}

// Unknown pairs stay clear, and let the background through.
function coloursByCode(palette, { ZERO, LOW, STEPS_A_COLOUR }) {
  const colours = new Uint32Array(2 ** 16).fill(palette[0], ZERO, LOW).fill(palette.at(-1), LOW)
  palette.forEach((colour, index) => colours.fill(colour, LOW + index * STEPS_A_COLOUR, LOW + (index + 1) * STEPS_A_COLOUR))
  return colours
}

export default ({ shown, constants }, sent) => {
  const { layout, base, change, palette, ...rest } = Object.fromEntries(Object.entries(sent.data).map(([name, [value]]) => [name, value]))
  if (!layout) return shown.setv({ data: Object.fromEntries(shown.columns().map((name) => [name, []])) }, { sync: false })
  const [isSquare, bins, diagonals] = layout
  const shape = isSquare ? [bins, bins] : [diagonals, 2 * bins]
  const [codes, image] = ["uint16", "uint32"].map((dtype) => ndarray(shape[0] * shape[1], { dtype, shape }))
  const colours = coloursByCode(palette, constants)
  // A pair has two pixels: mirror images in a square, and neighbours in a triangle.
  const put = (bin, diagonal, code) => {
    const one = isSquare ? bin * (bins + 1) + diagonal : diagonal * (2 * bins + 1) + 2 * bin
    const other = isSquare ? one + diagonal * (bins - 1) : one + 1
    codes[one] = codes[other] = code
    image[one] = image[other] = colours[code]
  }
  for (const patch of [base, change]) unpack(patch, bins, diagonals, put)
  const [x, y, width, height] = rest.place
  const row = { image, codes, x, y, width, height, bins: rest.bins }
  shown.setv({ data: Object.fromEntries(Object.entries(row).map(([name, value]) => [name, [value]])) }, { sync: false, check_eq: false })
}
