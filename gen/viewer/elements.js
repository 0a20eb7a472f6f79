// Short ways to build the page. Names from the rig only ever become text nodes and attributes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * Shows a section of the panel only if it has something in it.
 * @param {string} id
 * @param {Node[]} children
 */
export function fill(id, children) {
  for (const child of children) byId(id).append(child);
  byId(id).hidden = children.length === 0;
}

/**
 * In at most eight characters, which a number box has room for.
 * @param {number} value
 * @param {number} decimals at most
 */
export function shortNumber(value, decimals) {
  const rounded = Number(value.toFixed(decimals));
  const spellings = [7, 6, 5, 4, 3].map((digits) => String(Number(rounded.toPrecision(digits))));
  spellings.push(...[2, 1, 0].map((digits) => rounded.toExponential(digits)));
  return spellings.find((text) => text.length <= 8) ?? String(rounded);
}
