// Pressing these again and again is meant. On any other button the second click of a double click is not.
const REPEATABLE = ["pan", "zoom", "undo", "redo", "step"]

// The maps are painted first. A hidden tab has no frames to wait for.
const afterPaint = (work) => () => (document.hidden ? work() : requestAnimationFrame(() => setTimeout(work, 0)))

export function render({ model }) {
  const root = document.createElement("div")
  const all = (selector) => [...root.querySelectorAll(selector)]
  const send = (action, values) => model.send_msg({ action, values })
  const ask = (element, more = {}) => {
    const { action, limit, ...values } = element.dataset
    if (action === "export") values.page = location.origin + location.pathname
    send(action, { ...values, ...more })
  }
  const key = (element) => element.name + element.id + JSON.stringify({ ...element.form?.dataset, ...element.dataset })
  const shown = () => ({ drawer: root.querySelector("[data-drawer]"), card: root.querySelector(".card")?.textContent })

  // Open sections, the focus and half-typed text all survive an update.
  const update = () => {
    const open = new Map(all("details[id]").map((section) => [section.id, section.open]))
    const [focused, before] = [root.getRootNode().activeElement, shown()]
    root.innerHTML = model.text
    for (const section of all("details[id]")) section.open = open.get(section.id) ?? section.open
    // Each hears for itself, because an update may take it off the page while its dialog is open.
    for (const input of all("input[type=file]")) input.addEventListener("change", upload)
    for (const link of all(".link")) link.value = new URL(link.value, location.href)
    const twin = focused?.dataset && all("button, input, select, [tabindex]").find((one) => key(one) === key(focused))
    twin?.focus({ preventScroll: true })
    if (twin?.type === "text" && focused.typing) Object.assign(twin, { value: focused.value, typing: true })

    const now = shown()
    const [left, entered] = [before, now].map(({ drawer }) => drawer?.dataset.drawer)
    if (entered && entered !== left) now.drawer.focus()
    if (left && !entered) document.dispatchEvent(new CustomEvent("drawer-closed", { detail: left }))
    if (now.card && now.card !== before.card) root.querySelector(".card").scrollIntoView({ block: "nearest" })
  }

  root.addEventListener("input", ({ target }) => (target.typing = true))
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button, [role=button]")
    if (!button) return
    if (event.detail > 1 && !REPEATABLE.includes(button.dataset.action)) return event.preventDefault()
    if (button.dataset.action) ask(button)
    if (button.matches(".copy")) {
      root.querySelector(".link").select()
      navigator.clipboard?.writeText(root.querySelector(".link").value).then(() => (button.textContent = "Copied"), () => {})
    }
  })
  root.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.matches("[role=button]")) return
    event.preventDefault()
    ask(event.target)
  })
  root.addEventListener("submit", (event) => {
    event.preventDefault()
    for (const control of event.target.elements) control.typing = false
    if (event.target.dataset.action) ask(event.target, Object.fromEntries(new FormData(event.target, event.submitter)))
  })
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.action && target.type !== "file") ask(target, { value: target.type === "checkbox" ? target.checked : target.value })
  })
  function upload({ target }) {
    const [file] = target.files
    if (file.size > target.dataset.limit) {
      send("complain", { value: `${file.name} is over the limit of ${target.dataset.limit >> 20} MB. Use the command line for large files.` })
    } else {
      const reader = new FileReader()
      const choices = target.form ? Object.fromEntries(new FormData(target.form)) : {}
      reader.onload = () => ask(target, { ...choices, name: file.name, content: reader.result.split(",")[1] ?? "" })
      reader.readAsDataURL(file)
    }
    target.value = ""
  }

  // After a refusal, each control shows again what still holds.
  document.addEventListener("refused", () => {
    for (const box of all("input[type=checkbox][data-action]")) box.checked = box.defaultChecked
    for (const field of all("input[type=number][data-action]")) field.value = field.defaultValue
    for (const option of all("select[data-action] option")) option.selected = option.defaultSelected
  })
  document.addEventListener("drawer-closed", ({ detail }) => {
    if (document.activeElement === document.body) root.querySelector(`[data-action=drawer][data-value=${detail}]`)?.focus()
  })
  document.addEventListener("pointerdown", (event) => {
    for (const menu of all(".menu[open]")) menu.open = event.composedPath().includes(menu)
  })
  // Menus hear Escape on its way down, so that it closes an open menu before it closes a drawer.
  const closeMenu = (event) => {
    const menu = event.key === "Escape" && root.querySelector(".menu[open]")
    if (!menu) return
    event.stopPropagation()
    menu.open = false
    menu.querySelector("summary").focus()
  }
  document.addEventListener("keydown", closeMenu, { capture: true })

  // A click is lost if its control is replaced while it is pressed. A list of options never reports its release.
  let [pressed, overdue] = [false, false]
  const refresh = () => (overdue = pressed) || update()
  root.addEventListener("pointerdown", ({ button, target }) => (pressed = !button && !target.closest("select")))
  for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(end, () => setTimeout(() => ((pressed = false), overdue && refresh())), { capture: true })
  }

  model.on("text", afterPaint(refresh))
  update()
  return root
}
