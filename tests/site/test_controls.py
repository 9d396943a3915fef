"""Press every kind of control that a reader can see, on a phone, a tablet and a desktop.

Controls are found by what they are, not by name, so one with no known effect fails the test.
"""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
CONTROLS = "button, summary, input, select, textarea, [role=button], [onclick]"
PAGES = ["book/index.html", "book/networks/k2.html", "exercises/bayes-risk.html", "search.html"]
# The visible controls that have not been pressed, for as long as pressing one shows others.
NEXT = f"""scope => [...scope.querySelectorAll("{CONTROLS}")].find((control) => {{
    const box = control.getBoundingClientRect();
    const isShown = control.checkVisibility({{ visibilityProperty: true }}) && box.width > 1;
    const isAside = box.right < 1 || box.left >= innerWidth;
    if (!isShown || (isAside && control.closest(".bd-sidebar, .bd-toc"))) return false;
    return !control.disabled && !control.wasPressed && (control.wasPressed = true);
}})"""

# Of a kind that the article repeats, such as its copy buttons, only the first few are pressed.
SPARE = """(all, [kinds, few]) => {
    const met = {};
    for (const control of all) {
        const kind = kinds.find((kind) => control.matches(kind));
        const isRepeat = /^summary|copybtn|quiz|keys/.test(kind);
        met[kind] = (met[kind] ?? 0) + 1;
        control.wasPressed = !few || (isRepeat && met[kind] > few);
    }
}"""


class Reader:
    """Each method presses one kind of control, checks the effect and leaves the page usable."""

    def __init__(self, page, device):
        self.page, self.device, self.pressed = page, device, set()

    def press(self, control, **where):
        (control.click if self.device == "desktop" else control.tap)(**where)

    def until(self, condition, control=None):
        self.page.wait_for_function(f"control => {condition}", arg=control)

    def press_all(self, scope):
        while control := scope.evaluate_handle(NEXT).as_element():
            kind = control.evaluate("(c, kinds) => kinds.find(k => c.matches(k))", list(EFFECTS))
            assert kind, f"no effect is known for {control.evaluate('c => c.outerHTML')}"
            EFFECTS[kind](self, control)
            self.pressed.add(EFFECTS[kind].__name__)

    def menu(self, control):
        if self.device == "desktop":
            contents = self.page.locator("#pst-primary-sidebar nav")
            self.press(control)
            expect(contents).not_to_be_in_viewport()
            self.press(control)
            expect(contents).to_be_in_viewport()
            return
        self.press(control)
        drawer = self.page.locator("dialog[open]")
        expect(drawer.locator("nav").first).to_be_in_viewport()
        self.press_all(drawer)
        self.page.touchscreen.tap(self.page.viewport_size["width"] - 5, 400)
        expect(drawer).to_have_count(0)

    def contents(self, control):
        self.press(control)
        link = self.page.locator("dialog[open] nav a:visible").last
        heading = self.page.locator(f"{link.get_attribute('href')} > :is(h2, h3)")
        self.press(link)
        expect(self.page.locator("dialog[open]")).to_have_count(0)
        expect(heading).to_be_in_viewport()

    def fullscreen(self, control):
        self.press(control)
        self.until("document.fullscreenElement")
        self.press(control)
        self.until("!document.fullscreenElement")

    def theme(self, control):
        seen = set()
        for _ in range(3):
            self.press(control)
            seen.add(self.page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert len(seen) == 2

    def search(self, control):
        self.press(control)
        expect(self.page.locator("input[name=q]:focus")).to_be_in_viewport()
        self.page.keyboard.press("Escape")

    def field(self, control):
        self.press(control)
        self.page.keyboard.type("risk")
        assert control.input_value().endswith("risk")

    def top(self, control):
        self.press(control)
        self.until("scrollY === 0")

    def fold(self, control):
        was_open = control.evaluate("c => c.parentElement.open")
        self.press(control.query_selector(".toctree-toggle") or control)
        assert control.evaluate("c => c.parentElement.open") != was_open

    def admonition(self, control):
        height = "c => c.closest('.admonition').offsetHeight"
        before = control.evaluate(height)
        self.press(control)
        self.until(f"({height})(control) !== {before}", control)

    def copy(self, control):
        self.press(control)
        code = control.evaluate("c => c.parentElement.querySelector('pre').textContent")
        assert self.page.evaluate("navigator.clipboard.readText()").strip() == code.strip()

    def quiz(self, control):
        self.press(control)
        assert control.evaluate(
            "c => c.closest('.quiz-option').querySelector('.quiz-reason').checkVisibility()"
        )

    def sign(self, control):
        typed = "c => [...c.closest('form, .console').querySelectorAll('input, .cm-content')]"
        typed = f"{typed}.map(box => box.value ?? box.textContent).join()"
        before = control.evaluate(typed)
        self.press(control)
        assert control.evaluate(typed).count(control.inner_text()) > before.count(
            control.inner_text()
        )

    def code(self, control):
        """What these do has its own tests, which wait for Python to load."""
        assert control.get_attribute("data-do") in ("run", "check", "reset", "indent", "outdent")

    def answer(self, control):
        self.press(control)
        assert control.evaluate("c => c.form.querySelector('output').textContent")

    def done(self, control):
        self.press(control)
        expect(self.page.locator(".course-progress")).to_contain_text("solved 1 of")

    def forget(self, control):
        self.page.once("dialog", lambda question: question.accept())
        words = control.inner_text()
        self.press(control)
        expect(self.page.get_by_role("button", name=words)).to_have_count(0)

    def figure(self, control):
        """A slider is pressed at its far end. What the figure then says has its own tests."""
        text = "control.closest('.explorable').innerText"
        before = control.evaluate(f"control => {text}")
        if control.get_attribute("type") == "range":
            box = control.bounding_box()
            self.press(control, position={"x": box["width"] - 3, "y": box["height"] / 2})
        else:
            self.press(control)
        self.page.wait_for_function(f"([control, old]) => {text} !== old", arg=[control, before])

    def launch(self, control):
        self.press(control)
        expect(self.page.get_by_role("link", name="Colab")).to_be_in_viewport()
        self.page.keyboard.press("Escape")


EFFECTS = {
    ".primary-toggle": Reader.menu,
    ".secondary-toggle": Reader.contents,
    ".btn-fullscreen-button": Reader.fullscreen,
    ".theme-switch-button": Reader.theme,
    ".search-button__button": Reader.search,
    "input[name=q]": Reader.field,
    "#pst-back-to-top": Reader.top,
    "summary": Reader.fold,
    ".toggle-button": Reader.admonition,
    ".copybtn": Reader.copy,
    ".answer :is(input[type=text], textarea)": Reader.field,
    ".keys [data-insert]": Reader.sign,
    ".console [data-do]": Reader.code,
    ".answer button": Reader.answer,
    ".answer [type=checkbox]": Reader.done,
    ".course-progress button": Reader.forget,
    ".quiz input": Reader.quiz,
    ".explorable *": Reader.figure,
    ".dropdown-launch-buttons button": Reader.launch,
}


@pytest.mark.parametrize("name", PAGES)
def test_every_visible_control_has_its_effect(visit, device, name):
    reader = Reader(page := visit(name, device), device)
    assert page.locator(".primary-toggle").count() == 1
    assert page.locator(".search-button__button:visible").count() == 1
    assert page.locator(".bd-header-article").bounding_box()["y"] == 0, "a bar is above the top bar"
    if name != PAGES[0]:  # the book's contents fold alike on every page
        page.locator(".bd-links summary").evaluate_all("all => all.forEach(s => s.wasPressed = 1)")
    # An article's controls meet a finger on the phone, so the tablet has only the theme's to add.
    own = page.locator("article").locator(CONTROLS)
    own.evaluate_all(SPARE, [list(EFFECTS), 0 if device == "tablet" else 3])
    reader.press_all(page.locator("body"))
    assert reader.pressed >= {"menu", "theme", "search", "fullscreen"}


def test_the_links_round_the_page_lead_on(visit, device):
    reader = Reader(page := visit("book/back/glossary.html", device), device)
    for selector in (".prev-next-area .left-prev", ".prev-next-area .right-next", ".bd-links a"):
        if selector == ".bd-links a" and device != "desktop":
            reader.press(page.locator(".primary-toggle:visible"))
        link = page.locator(selector).first
        target = link.evaluate("link => link.href")
        reader.press(link)
        page.wait_for_url(target)


@pytest.mark.parametrize("small", ["phone", "tablet"])  # the theme has no such button on a desktop
def test_back_to_top_shows_on_the_way_up_and_leads_there(visit, small):
    reader = Reader(page := visit("book/back/glossary.html", small), small)
    for y in (2000, 1500):
        page.evaluate(
            """top => new Promise((go) => {
                addEventListener("scroll", () => go(), { once: true });
                scrollTo({ top, behavior: "instant" });
            })""",
            y,
        )
    reader.top(page.locator("#pst-back-to-top"))
