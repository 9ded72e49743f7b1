// The report's data, and the small things that every part of the page draws with.

const data = JSON.parse(document.getElementById('data').textContent);

/** The report stores each text once, and refers to it by number. */
const text = number => data.texts[number];

const byId = id => document.getElementById(id);
const sum = values => values.reduce((total, value) => total + value, 0);
const numbers = new Intl.NumberFormat('en');

/** Strings among the children become text, never markup. */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function makeLink(entry, className, ...children) {
  const link = make('a', className, ...children);
  link.href = `#${encodeLink(text(data.entries[entry].link))}`;
  link.dataset.entry = entry;
  return link;
}

/** Where room is short, its module gives way first, and then its other scopes. */
function drawName(entry) {
  const parts = data.entries[entry].name.map(text);
  const name = make('span', 'name', ...parts.map(part => make('span', 'clip', part)));
  name.title = parts.join('');
  return name;
}

/** The first row is the header. */
function drawTable([header, ...rows]) {
  const drawRow = (tag, cells) => make('tr', '', ...cells.map(cell => make(tag, '', cell)));
  const table = make('table', '', drawRow('th', header));
  for (const row of rows) table.append(drawRow('td', row));
  return table;
}

function drawLegend(items) {
  return make('ul', 'legend', ...items.map(([look, ...words]) => make('li', '', make('i', look), ...words)));
}

function drawList(className, lines) {
  const list = make('ul', className);
  for (const line of lines) list.append(make('li', '', text(line)));
  return list;
}

const PARTS = [
  ['base', 'inherited'], ['fields', 'fields'], ['hole', 'holes'], ['padding', 'tail padding'],
  ['slack', 'slack'], ['unsplit', 'not split']
];

/** A bar of the kinds of byte, as wide as its share of `whole`. */
function drawStack(parts, whole = sum(parts)) {
  const stack = make('span', 'stack');
  stack.style.width = `${whole ? sum(parts) / whole * 100 : 0}%`;
  stack.title =
      parts.flatMap((bytes, index) => bytes ? `${numbers.format(bytes)} ${PARTS[index][1]}` : []).join(' + ');
  stack.setAttribute('role', 'img');
  parts.forEach((bytes, index) => {
    if (bytes) stack.appendChild(make('i', PARTS[index][0])).style.flex = `${bytes} 0 0`;
  });
  return stack;
}
