"""Drawing again keeps what the user is in the middle of."""

REORDER = """async () => {
    const { h, update } = await import("/static/js/lib/dom.js");
    const list = document.body.appendChild(h("div"));
    const draw = (...keys) => update(list, keys.map((key) => h("p", { "data-key": key }, key, h("input"))));
    draw("a", "b", "c");
    const field = list.lastChild.lastChild;
    field.value = "typed";
    field.focus();
    draw("new", "c", "a");
    return [list.textContent, [...list.querySelectorAll("input")].map(({ value }) => value), field.matches(":focus")];
}"""


def test_a_keyed_element_moves_with_its_text_and_its_focus(server, open_page):
    page = open_page(f"{server.url}/#/rules")
    page.wait_for_selector("h1")
    assert page.evaluate(REORDER) == ["newca", ["", "typed", ""], True]
