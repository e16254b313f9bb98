// Cohesins on the model's own barriers. An end crosses a bin in one tick, and then waits as long as the barrier there holds it.
const MOST_COHESINS = 12
const DRAWN_OUT = 3 // a stall at its true length is over before the eye has found it
const LOADS_A_SECOND = 6
const FADE_SECONDS = 0.5
const STALLED_SECONDS = 0.15
const [MOVING, STALLED] = ["#009E73", "#1f2933"]

const exponential = (mean) => -mean * Math.log(1 - Math.random())

function load({ places, kinds }) {
  const { speeds, lifetime } = kinds[Math.floor(Math.random() * kinds.length)]
  const bin = Math.floor(Math.random() * places.length)
  return { ends: [-1, 1].map((way, side) => ({ way, speeds: speeds[side], bin, progress: 0, wait: 0 })), life: exponential(lifetime), shade: 0 }
}

function advance(end, ticks) {
  const { speeds } = end
  while (ticks > 0 && speeds[end.bin + end.way] !== undefined) {
    const waited = Math.min(end.wait, ticks)
    const moved = Math.min(1 - end.progress, ticks - waited)
    Object.assign(end, { wait: end.wait - waited, progress: end.progress + moved })
    if (end.progress < 1) return
    ticks -= waited + moved
    end.bin += end.way
    Object.assign(end, { progress: 0, wait: exponential(DRAWN_OUT * (1 / speeds[end.bin] - 1)) })
  }
}

function step(cohesins, dna, seconds) {
  const ticks = seconds * dna.ticks_a_second
  for (const cohesin of cohesins) {
    cohesin.life -= ticks
    cohesin.shade = Math.min(cohesin.shade + (Math.sign(cohesin.life) * seconds) / FADE_SECONDS, 1)
    for (const end of cohesin.ends) advance(end, ticks)
  }
  const bound = cohesins.filter(({ life, shade }) => life > 0 || shade > 0)
  return bound.length < MOST_COHESINS && Math.random() < LOADS_A_SECOND * seconds ? [...bound, load(dna)] : bound
}

// Where an end is on the axis, in megabases. It is null on DNA that the axis does not show.
function place({ bin, way, progress }, { places, step }) {
  const [here, next] = [places[bin], places[bin + way] ?? Infinity]
  return here !== null && Math.abs(next - here) < 2 * step ? here + (next - here) * progress : here
}

// Paints within a plot's frame, and gives `paint` that plot's scales.
function within(pen, name, paint) {
  const view = Bokeh.index.get_one(Bokeh.documents[0].get_model_by_name(name))
  if (!view.el.checkVisibility({ visibilityProperty: true })) return
  const [plot, sheet] = [view.el, pen.canvas].map((element) => element.getBoundingClientRect())
  const { bbox, x_scale, y_scale } = view.frame
  pen.save()
  pen.translate(plot.left - sheet.left, plot.top - sheet.top)
  pen.beginPath()
  pen.rect(bbox.x, bbox.y, bbox.width, bbox.height)
  pen.clip()
  paint((x) => x_scale.compute(x), (y) => y_scale.compute(y), bbox)
  pen.restore()
}

function dot(pen, x, y, radius, colour) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: 1.5 })
  pen.beginPath()
  pen.arc(x, y, radius, 0, 2 * Math.PI)
  pen.fill()
  pen.stroke()
}

function paint(pen, side, cohesins, dna) {
  const loops = cohesins
    .map(({ ends, shade }) => ({ at: ends.map((end) => place(end, dna)), stalled: ends.map((end) => end.wait > STALLED_SECONDS * dna.ticks_a_second), shade }))
    .filter(({ at }) => !at.includes(null))
  const eachLoop = (draw) => {
    for (const { at, stalled, shade } of loops) {
      pen.globalAlpha = Math.max(shade, 0)
      draw(at, stalled, stalled.every(Boolean) ? STALLED : MOVING)
    }
  }
  within(pen, `${side}-tracks`, (x, y, frame) => {
    const ground = y(dna.ground)
    Object.assign(pen, { font: "10px system-ui, sans-serif", fillStyle: "#5b6672", textBaseline: "top" })
    pen.fillText("Illustration: green cohesin moves, black is stalled", frame.x + 2, frame.y + 1)
    eachLoop((at, stalled, colour) => {
      const radius = Math.abs(x(at[1]) - x(at[0])) / 2
      Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 })
      pen.beginPath()
      pen.ellipse((x(at[0]) + x(at[1])) / 2, ground, radius, (ground - frame.y - 14) * Math.tanh(radius / 55), 0, Math.PI, 0)
      pen.stroke()
      at.forEach((end, index) => dot(pen, x(end), ground, 4, stalled[index] ? STALLED : MOVING))
    })
  })
  // On the map, a cohesin is the pair of loci that it holds together.
  within(pen, `${side}-map`, (x, y) =>
    eachLoop((at, _, colour) => {
      const [low, high] = [Math.min(...at), Math.max(...at)]
      const squares = document.body.dataset.layout === "squares"
      dot(pen, x(squares ? high : (low + high) / 2), y(squares ? low : high - low), 4, colour)
    }),
  )
}

export function render({ model }) {
  const canvas = document.createElement("canvas")
  canvas.style = "position: absolute; inset: 0; width: 100%; height: 100%"
  const pen = canvas.getContext("2d")
  let [cohesins, request, last] = [{}, 0, 0]
  const frame = (now) => {
    const seconds = Math.min((now - last) / 1000, 0.1)
    last = now
    Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio })
    pen.scale(devicePixelRatio, devicePixelRatio)
    for (const [side, dna] of Object.entries(model.sides)) {
      cohesins[side] = step(cohesins[side] ?? [], dna, seconds)
      paint(pen, side, cohesins[side], dna)
    }
    request = requestAnimationFrame(frame)
  }
  const restart = () => {
    cancelAnimationFrame(request)
    cohesins = {}
    canvas.hidden = !Object.keys(model.sides).length
    if (!canvas.hidden) request = requestAnimationFrame(frame)
  }
  model.on("sides", restart)
  restart()
  return canvas
}
