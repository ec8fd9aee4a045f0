// Building the page. Text only ever goes in as text nodes, so no user's text becomes markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function dress(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);
}

/**
 * @param {() => void} action
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function button(action, attributes, ...children) {
  const made = html('button', { type: 'button', ...attributes }, ...children);
  made.addEventListener('click', action);
  return made;
}

/**
 * @template {Element} E
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => E} type
 */
export function findAs(root, selector, type) {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function find(root, selector) {
  return findAs(root, selector, HTMLElement);
}

/**
 * Fills `host` with a copy of one of the page's templates.
 * @param {Element} host
 * @param {string} id
 */
export function stamp(host, id) {
  host.replaceChildren(findAs(document, `template#${id}`, HTMLTemplateElement).content.cloneNode(true));
}

/**
 * @param {ParentNode} root
 * @param {Record<string, () => unknown>} actions By the selector of what is clicked.
 */
export function onClicks(root, actions) {
  for (const [selector, action] of Object.entries(actions)) find(root, selector).addEventListener('click', action);
}

/** @param {KeyboardEvent} event */
export function isInField({ target }) {
  return target instanceof Element && target.matches('input:not([type=checkbox]), select, textarea, pre, .editor, [role=slider]');
}

/**
 * Keys that work anywhere but in a field.
 * @param {Record<string, () => unknown>} actions By the key, in lower case.
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  document.addEventListener('keydown', (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || isInField(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }, { signal });
}

/**
 * A message, with what it puts between backticks as code. Those in a quoted token are the user's own.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/("[^"]*"|`[^`"]+`)/).map((part) => (/^`.+`$/.test(part) ? html('code', {}, part.slice(1, -1)) : part));
}

/**
 * @param {Element} element
 * @param {string} text
 * @param {string} tone `good`, `warn`, `bad` or nothing.
 */
export function say(element, text, tone = '') {
  // A screen reader would repeat text that is set again.
  if (element.textContent !== text) element.replaceChildren(...prose(text).filter(Boolean));
  for (const name of ['good', 'warn', 'bad']) element.classList.toggle(name, name === tone);
}

/**
 * Scrolls a list to one of its rows, leaving the page where it is.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} row
 */
export function centre(list, row) {
  list.scrollTop = row instanceof HTMLElement ? row.offsetTop - list.clientHeight / 2 : 0;
}

/**
 * Scrolls the page just enough to show the result of an action. If not all of it fits, the last part wins.
 * @param {Element[]} parts
 */
export function reveal(...parts) {
  for (const part of parts) part.scrollIntoView({ block: 'nearest' });
}

/**
 * Marks buttons that have nothing to do. They keep the focus, which disabled ones would lose.
 * @param {ParentNode} root
 * @param {Record<string, boolean>} isIdle By selector.
 */
export function dim(root, isIdle) {
  for (const [selector, value] of Object.entries(isIdle)) dress(find(root, selector), { 'aria-disabled': value });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveCsv(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
  html('a', { href, download: name }).click();
  // The browser reads the blob in its own time.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Whether it worked. A page served over plain HTTP has no clipboard.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
