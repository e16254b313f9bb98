export function render({ model }) {
  const root = document.createElement("div")
  const send = (action, values) => model.send_msg({ action, values })
  const ask = (element, more = {}) => {
    const { action, limit, ...values } = element.dataset
    send(action, { ...values, ...more })
  }
  const key = (element) => element.name + JSON.stringify({ ...element.form?.dataset, ...element.dataset })
  const controls = () => [...root.querySelectorAll("button, input, select")]

  // Open sections, the focus and half-typed text all survive an update.
  const update = () => {
    const open = new Map([...root.querySelectorAll("details[id]")].map((section) => [section.id, section.open]))
    const focused = root.getRootNode().activeElement
    root.innerHTML = model.text
    for (const section of root.querySelectorAll("details[id]")) section.open = open.get(section.id) ?? section.open
    for (const link of root.querySelectorAll(".link")) link.value = new URL(link.value, location.href)
    const twin = focused?.dataset && controls().find((control) => key(control) === key(focused))
    twin?.focus({ preventScroll: true })
    if (twin?.type === "text" && focused.typing) Object.assign(twin, { value: focused.value, typing: true })
  }

  root.addEventListener("input", ({ target }) => (target.typing = true))
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-action]")
    if (button) ask(button)
    if (target.matches(".copy")) {
      root.querySelector(".link").select()
      navigator.clipboard?.writeText(root.querySelector(".link").value).then(() => (target.textContent = "Copied"), () => {})
    }
  })
  root.addEventListener("submit", (event) => {
    event.preventDefault()
    for (const control of event.target.elements) control.typing = false
    ask(event.target, Object.fromEntries(new FormData(event.target, event.submitter)))
  })
  root.addEventListener("change", ({ target }) => {
    if (!target.dataset.action) return
    if (target.type !== "file") return ask(target, { value: target.type === "checkbox" ? target.checked : target.value })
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
  })
  const closeMenus = (event) => {
    for (const menu of root.querySelectorAll("details.menu[open]"))
      if (event.key === "Escape" || (event.type === "pointerdown" && !event.composedPath().includes(menu))) menu.open = false
  }
  if (model.page.owner) {
    document.addEventListener("pointerdown", closeMenus)
    document.addEventListener("keydown", (event) => {
      closeMenus(event)
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.composedPath()[0].matches("input[type=text]"))
        send(event.shiftKey ? "redo" : "undo", {})
    })
  }

  const updatePage = () => {
    const { query, ...flags } = model.page
    if (query) history.replaceState(null, "", query)
    Object.assign(document.body.dataset, flags)
  }
  model.on("msg:custom", ({ name, content }) => {
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name })
    link.click()
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
  })
  // The maps are painted first. A hidden tab has no frames to wait for.
  const afterPaint = (work) => () => (document.hidden ? work() : requestAnimationFrame(() => setTimeout(work, 0)))
  model.on("text", afterPaint(update))
  model.on("page", afterPaint(updatePage))
  update()
  updatePage()
  return root
}
