from playwright.sync_api import expect

from benchmarks.browser import pixel_of


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def title(page, side):
    return page.locator(f"#{side}-title .title span")


def choose(page, menu, value):
    page.get_by_label(menu, exact=True).select_option(value)


def type_into(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def click(page, plot, x, y):
    page.wait_for_timeout(400)  # two quick clicks would be a double click
    page.mouse.click(*pixel_of(page, plot, x, y))


def drag(page, plot, start, end, y):
    page.wait_for_timeout(400)
    page.mouse.move(*pixel_of(page, plot, start, y))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, plot, end, y), steps=6)
    page.mouse.up()


def says(page, text, where="#inspector"):
    expect(page.locator(where).get_by_text(text).first).to_be_visible()
