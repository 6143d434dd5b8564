// Builds elements. A string is always text, never markup, so users' names are safe anywhere.
// No patching library is published on PyPI by its makers, and the page must install without Node, so `update` is ours.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */

/**
 * Attributes by name; false, null and undefined leave one out. `onclick` and the like take a function, `style` an object
 * (set through the CSSOM, which the content security policy allows), and `class` a string or a list with gaps.
 * @typedef {Record<string, any>} Props
 */

/** The properties that are no attributes, which `update` must carry over by hand. @type {WeakMap<Node, Props>} */
const assigned = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Makes `parent` hold `children`, keeping the elements that are already there, and with them the focus, the scroll and a
 * finger that is half-way through a tap. A handler must therefore use `event.currentTarget`, not the element it was made
 * for. An element follows its `data-key` or `name` to a new place, and is never taken for one with another.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const fresh = nodes(children);
  const spare = new Set([...parent.childNodes].filter((old) => !fresh.includes(old)));
  /** @type {Record<string, ChildNode[]>} */
  const byKind = {};
  for (const old of spare) (byKind[kindOf(old)] ??= []).push(old);
  const wanted = fresh.map((node) => {
    const old = node.parentNode !== parent && byKind[kindOf(node)]?.shift();
    return old && spare.delete(old) ? morph(old, node) : node;
  });
  for (const old of spare) old.remove();

  const focused = document.activeElement;
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  // An element that is moved loses the focus.
  if (isElement(focused) && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function fill(element, props, children) {
  element.append(...nodes(children));
  /** @type {Props} */
  const properties = {};
  for (const [name, value] of Object.entries(props)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on") || name === "value" || name === "checked") properties[name] = value;
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  assigned.set(element, properties);
  return Object.assign(element, /** @type {{}} */ (properties));
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @param {Node} node */
function kindOf(node) {
  return isElement(node) ? `${node.tagName} ${node.dataset.key ?? node.getAttribute("name")}` : node.nodeName;
}

/** Makes `old` like `fresh`, which is of its kind. @param {Node} old @param {Node} fresh */
function morph(old, fresh) {
  if (!isElement(old) || !isElement(fresh)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const properties = assigned.get(fresh) ?? {};
  copyAttributes(fresh, old);
  update(old, [...fresh.childNodes]);
  for (const name in assigned.get(old)) if (!(name in properties)) Reflect.set(old, name, null);
  for (const name in properties)
    if (Reflect.get(old, name) !== properties[name]) Reflect.set(old, name, properties[name]);
  assigned.set(old, properties);
  return old;
}

/** @param {Node | null} node @returns {node is HTMLElement | SVGElement} */
function isElement(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/** @param {HTMLElement | SVGElement} from @param {HTMLElement | SVGElement} to */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    // Whether a <details> is open is the viewer's business.
    if (!from.hasAttribute(name) && name !== "open") to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    if (name === "style") to.style.cssText = value;
    else to.setAttribute(name, value);
  }
}
