// Zooming in several strokes within this time makes one entry of the history.
const ONE_MOVE_MS = 1500

const withoutRegion = (query) => query.replace(/&region=[^&]*/, "")

function keepHistory(model, send) {
  let [awaited, lastChange] = [null, null]
  addEventListener("popstate", () => send("revisit", { link: (awaited = location.search) }))
  return (refused) => {
    const query = new URL(model.query, location.href).search
    // While Back is under way, a view that was asked for earlier must not enter the history.
    if (!model.query || (awaited !== null && query !== awaited && !refused)) return
    const moving = withoutRegion(query) === withoutRegion(location.search) && performance.now() - lastChange < ONE_MOVE_MS
    if (lastChange === null || awaited !== null || moving) history.replaceState(null, "", query)
    else if (query !== location.search) history.pushState(null, "", query)
    lastChange = lastChange === null || awaited !== null ? -Infinity : performance.now()
    awaited = null
  }
}

function adjustGestures() {
  // Bokeh takes a button that is held for 0.3 s as a press, and then ignores the drag that follows.
  Bokeh.require("core/ui_gestures").UIGestures.press_threshold = 2 ** 31 - 1
  // The plots only use sideways drags, so a finger that moves up or down scrolls the page.
  for (const view of Bokeh.index.query((view) => view.model.type === "Canvas")) view.events_el.style.touchAction = "pan-y"
}

// Bokeh reads an image's old pixels back before it overwrites them, which takes longer than all our colouring.
function paintImagesDirectly() {
  Bokeh.require("models/glyphs/image_base").ImageBaseView.prototype._set_image_data_from_buffer = function (index, bytes) {
    const canvas = (this.image_data[index] = this._get_or_create_canvas(index))
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(new ImageData(bytes, canvas.width), 0, 0)
  }
}

function save({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

export function render({ model }) {
  const send = (action, values = {}) => model.send_msg({ action, values })
  const record = keepHistory(model, send)
  const arrange = () => {
    if (!model.query) return
    if (!document.body.dataset.layout) adjustGestures()
    Object.assign(document.body.dataset, model.arrangement)
  }
  document.addEventListener("keydown", (event) => {
    const [target] = event.composedPath()
    if (event.key === "Escape") send("drawer", { value: "" })
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !(target.type === "text" && target.typing && target.value)) {
      event.preventDefault()
      send(event.shiftKey ? "redo" : "undo")
    }
  })
  paintImagesDirectly()
  model.on("msg:custom", save)
  model.on("query", () => record(false))
  model.on("arrangement", arrange)
  model.on("refused", () => {
    record(true)
    document.dispatchEvent(new Event("refused"))
  })
  record(false)
  arrange()
  return document.createElement("div")
}
