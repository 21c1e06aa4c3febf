// The elements that the page is made of. Text reaches it only as text nodes, so
// no name, pipeline or program is read as markup.
'use strict';

/** @typedef {Node | string | null} Child */
/** @typedef {Child | Child[]} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} children
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child !== null) node.append(child);
  return node;
}

/** @type {(title: Child, ...children: Content[]) => HTMLElement} */
const card = (title, ...children) => element('div', {class: 'card'}, element('h3', {}, title), ...children);
/** @type {(style: string, ...children: Content[]) => HTMLElement} */
const span = (style, ...children) => element('span', {class: style}, ...children);
/** @type {(text: Content, place: Place) => HTMLElement} */
const link = (text, place) => element('a', {href: addressOf(place)}, text);

/**
 * Content that is made when it is first opened, and stays open in the address.
 * @param {string} key
 * @param {Content} title
 * @param {() => Content} render
 */
function folded(key, title, render) {
  const details = element('details', {}, element('summary', {}, title));
  const fill = () => {
    if (details.open && details.childElementCount === 1) details.append(element('div', {}, render()));
  };
  details.open = isOpen(key);
  details.addEventListener('toggle', () => {
    fill();
    if (details.isConnected) rememberOpen(key, details.open);
  });
  fill();
  return details;
}

/**
 * @param {string} title
 * @param {Content} content
 */
const listing = (title, content) => [element('h4', {}, title), element('pre', {tabindex: '0'}, content)];

/** @param {string} command */
function copyable(command) {
  const text = element('pre', {tabindex: '0'}, command);
  const button = element('button', {type: 'button', 'aria-live': 'polite'}, 'Copy');
  button.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(text);
    // There is no clipboard object on a page that is served over plain HTTP.
    const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
    button.textContent = copied || document.execCommand('copy') ? 'Copied' : 'Selected';
  });
  return element('div', {class: 'command'}, text, button);
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {[heading: string, cell: (row: Row) => Child, style?: string][]} columns
 */
function table(rows, columns) {
  const headings = columns.map(([heading, , style = '']) => element('th', {class: style, scope: 'col'}, heading));
  const lines = rows.map(row =>
    element('tr', {}, columns.map(([, cell, style = '']) => element('td', {class: style}, cell(row)))));
  return element('div', {class: 'scroll', tabindex: '0'}, element('table', {},
      element('thead', {}, element('tr', {}, headings)), element('tbody', {}, lines)));
}

/** @typedef {[name: string, value: string, style?: string]} Figure */

/** @param {Figure[]} list */
function figures(list) {
  return element('dl', {class: 'figures'}, list.map(([name, value, style = '']) =>
    element('div', {}, element('dt', {}, name), element('dd', {class: style}, value))));
}

/**
 * Shows `items` a batch at a time, which keeps a long history quick to open.
 * @template Item
 * @param {{key: string, layout: string, size: number}} options The address keeps the number shown under `key`.
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 */
function batches({key, layout, size}, items, render) {
  const list = element('div', {class: layout});
  const more = element('button', {type: 'button', class: 'more'});
  const showUpTo = (/** @type {number} */ end) => {
    const batch = items.slice(list.childElementCount, end).map(render);
    list.append(...batch);
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${count(left)} left)`;
    more.hidden = left === 0;
    return batch[0];
  };
  more.addEventListener('click', () => {
    const first = showUpTo(list.childElementCount + size);
    remember({[key]: String(list.childElementCount)});
    drawPending();
    first.tabIndex = -1;
    first.focus({preventScroll: true});
  });
  showUpTo(Math.max(size, Number(setting(key)) || 0));
  return [list, more];
}
