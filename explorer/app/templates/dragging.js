// Drags the markers of the tracks that name a `drag` direction. Any other gesture is left to Bokeh.
const PIXELS_OF_SLACK = { mouse: 7, pen: 9, touch: 14 }
// Up to here a press is a click. Beyond it, Bokeh would take the gesture for a span.
const PIXELS_TO_DECIDE = Bokeh.require("core/ui_gestures").UIGestures.move_threshold
// The server computes one frame while the browser paints the last. With more, the map would fall behind the pointer.
const MOST_AWAITED = 2

// The tracks under the pointer, and their markers within its reach, nearest first.
function within({ clientX, clientY, pointerType = "touch" }, path) {
  for (const side of ["left", "right"]) {
    const [plot, source] = ["tracks", "tracks-markers"].map((part) => Bokeh.documents[0].get_model_by_name(`${side}-${part}`))
    const view = path.some(({ id }) => id === `${side}-tracks`) && Bokeh.index.find_one(plot)
    if (!view) continue
    const [{ left, top }, { x_scale, y_scale }, { x, y, drag }] = [view.el.getBoundingClientRect(), view.frame, source.data]
    const grips = Array.from(drag, (way, row) => ({ way, at: x[row], left: left + x_scale.compute(x[row]), top: top + y_scale.compute(y[row]) }))
    const distance = (grip) => Math.hypot(grip.left - clientX, grip.top - clientY)
    return {
      grips: grips.filter((grip) => grip.way && distance(grip) < PIXELS_OF_SLACK[pointerType]).sort((one, other) => distance(one) - distance(other)),
      placeOf: (screenX, screenY) => ({ x: x_scale.invert(screenX - left), y: y_scale.invert(screenY - top) }),
      frame: { top: top + view.frame.bbox.top, height: view.frame.bbox.height },
    }
  }
  return { grips: [] }
}

export function render({ model }) {
  const guide = document.getElementById("guide")
  let press = null

  const send = (final = false) => {
    if (!press?.place || (!final && (press.awaited >= MOST_AWAITED || press.place === press.sent))) return
    const { way, at } = press.grip
    model.send_msg({ action: "drag", values: { way, at, ...press.place, first: !press.sent, final } })
    press.sent = press.place
    press.awaited++
  }
  model.on("frame", () => {
    guide.firstChild.textContent = model.frame.label
    if (press?.awaited) press.awaited--
    send()
  })

  const move = (event) => {
    if (event.pointerId !== press?.down.pointerId) return
    const [right, down] = [event.clientX - press.down.clientX, event.clientY - press.down.clientY]
    if (!press.grip) {
      if (Math.hypot(right, down) <= PIXELS_TO_DECIDE) return
      press.grip = press.grips.find(({ way }) => way === (Math.abs(right) > Math.abs(down) ? "x" : "y"))
      if (!press.grip) return (press = null)
      for (const name of ["pointercancel", "pointerleave"]) press.target.dispatchEvent(new PointerEvent(name, press.down))
      guide.firstChild.textContent = ""
      guide.dataset.way = press.grip.way
      guide.style.setProperty("--tracks", `${press.frame.height}px`)
      guide.setPointerCapture(event.pointerId)
    }
    event.stopPropagation()
    const { way, left, top } = press.grip
    const [x, y] = way === "x" ? [left + right, top] : [left, top + down]
    guide.style.transform = `translate(${x}px, ${way === "x" ? press.frame.top : y}px)`
    press.place = press.placeOf(x, y)
    send()
  }
  const release = (event) => {
    if (!event.isTrusted || event.pointerId !== press?.down.pointerId) return
    send(true)
    delete guide.dataset.way
    press = null
  }
  const grab = (down) => {
    if (!down.isPrimary || down.button) return
    const near = within(down, down.composedPath())
    press = near.grips.length ? { ...near, down, awaited: 0, target: down.composedPath()[0] } : null
  }
  for (const [name, listener] of Object.entries({ pointerdown: grab, pointermove: move, pointerup: release, pointercancel: release })) {
    addEventListener(name, listener, { capture: true })
  }
  // A finger on a marker drags it, instead of scrolling the page.
  document.getElementById("board").addEventListener("touchmove", (event) => press && event.preventDefault(), { passive: false })
  return document.createElement("div")
}
