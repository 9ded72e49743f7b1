// The table of types. Only the rows in sight exist, so its speed does not depend on their number.

const ROW_HEIGHT = 30;
const PARTS = [
  ['base', 'inherited'], ['fields', 'fields'], ['hole', 'holes'], ['padding', 'tail padding'],
  ['slack', 'slack']
];
const COLUMN_KINDS = {
  name: {width: 'minmax(150px, 1fr)', className: 'clip', isText: true},
  number: {width: '64px', className: 'number'},
  change: {width: '72px', className: 'change'},
  bar: {width: '84px', className: 'share'},
  badge: {width: 'var(--badge)', className: 'status clip', isText: true},
};

const numbers = new Intl.NumberFormat('en');
const shortNumbers = new Intl.NumberFormat('en', {notation: 'compact', maximumFractionDigits: 1});
const sum = values => values.reduce((total, value) => total + value, 0);

/** A bar of the five kinds of byte, as wide as its share of `whole`. */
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

class TypeTable {
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.element = document.getElementById('table');
    this.body = document.getElementById('rows');
    this.columns = data.columns.map(
        ({title, kind}) => ({title: text(title), kind: text(kind), ...COLUMN_KINDS[text(kind)]}));
    this.sorted = data.entries.map((_, index) => index);
    this.shown = this.sorted;
    this.words = [];
    this.haystacks = [];
    this.chosen = null;

    const longestBadge =
        data.entries.reduce((most, entry) => Math.max(most, text(entry.cells.at(-1)).length), 6);
    this.element.style.setProperty('--badge', `${longestBadge * 6.4 + 30}px`);
    this.element.style.setProperty('--columns', this.columns.map(column => column.width).join(' '));
    document.getElementById('columns').append(
        ...this.columns.map((column, index) => this.drawHeading(column, index)));
    this.element.addEventListener('scroll', () => this.draw());
    this.element.addEventListener('keydown', event => this.navigate(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.body.addEventListener('mousedown', event => {
      const row = event.target.closest('.row');
      if (!row) return;
      // The row is about to be drawn again, so the click cannot give the focus itself.
      event.preventDefault();
      this.element.focus({preventScroll: true});
      this.choose(Number(row.dataset.entry));
    });
  }

  drawHeading(column, index) {
    const button = make('button', '', column.title);
    button.addEventListener('click', () => this.sortBy(index));
    column.heading = make('div', column.className, button);
    column.heading.setAttribute('role', 'columnheader');
    return column.heading;
  }

  /** Text sorts upwards first and numbers downwards. Missing values always come last. */
  sortBy(index) {
    const column = this.columns[index];
    const present = column.heading.getAttribute('aria-sort');
    const ascending = present ? present === 'descending' : column.isText;
    for (const other of this.columns) other.heading.removeAttribute('aria-sort');
    column.heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    const keys =
        data.entries.map(({cells}) => column.isText ? text(cells[index]).toLowerCase() : cells[index]);
    this.sorted = keys.map((_, entry) => entry).sort((one, other) => {
      if (keys[one] === keys[other]) return one - other;
      if (keys[one] === null || keys[other] === null) return keys[one] === null ? 1 : -1;
      return (keys[one] < keys[other]) === Boolean(ascending) ? -1 : 1;
    });
    this.filter();
    this.choose(this.shown[0] ?? null);
  }

  haystack(index) {
    const {heading, place, cells, panels} = data.entries[index];
    const fields = panels.flatMap(
        panel =>
            data.layouts[panel.layout].spans.flatMap(([look, , , name]) => GAPS.has(text(look)) ? [] : name));
    return [heading, place, cells.at(-1), ...fields].map(text).join('\n').toLowerCase();
  }

  /** Every word must occur. A type with the very name that was typed is chosen. */
  search(query) {
    const wanted = query.trim().toLowerCase();
    this.words = wanted.split(/\s+/).filter(Boolean);
    this.filter();
    const nameOf = entry => text(data.entries[entry].cells[0]).toLowerCase();
    const best = wanted ? this.shown.find(entry => nameOf(entry) === wanted) : this.chosen;
    this.choose(best ?? this.shown[0] ?? null);
  }

  filter() {
    this.shown = this.sorted.filter(
        entry => this.words.every(word => (this.haystacks[entry] ??= this.haystack(entry)).includes(word)));
    const total = numbers.format(this.sorted.length);
    document.getElementById('matches').value = this.words.length ?
        `${numbers.format(this.shown.length)} of ${total}` :
        `${total} ${total === '1' ? 'type' : 'types'}`;
    this.element.setAttribute('aria-rowcount', this.shown.length + 1);
    this.body.style.height = `${this.shown.length * ROW_HEIGHT}px`;
  }

  choose(entry) {
    const top = Math.max(0, this.shown.indexOf(entry)) * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.element.clientHeight;
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, lowest));
    const changed = entry !== this.chosen || entry === null;
    this.chosen = entry;
    this.draw();
    if (changed) this.onChoose(entry);
  }

  navigate(event) {
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 2);
    const step =
        {ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity}[event.key];
    if (!step || !this.shown.length) return;
    event.preventDefault();
    this.choose(
        this.shown[Math.max(0, Math.min(this.shown.length - 1, this.shown.indexOf(this.chosen) + step))]);
  }

  drawCell(entry, column, value) {
    const cell = make('div', column.className);
    cell.setAttribute('role', 'gridcell');
    if (column.kind === 'bar' && value === null) {
      cell.title = text(entry.partialSize) ?? '';
      cell.append(make('div', 'absent partial clip', cell.title));
    } else if (value === null) {
      cell.append(make('span', 'absent', '–'));
    } else if (column.kind === 'bar') {
      cell.append(drawStack(entry.parts));
    } else if (column.isText) {
      cell.append(make('span', column.kind === 'badge' ? `badge ${text(entry.tone)}` : '', text(value)));
      cell.title = text(value);
    } else {
      const sign = column.kind === 'change' && value > 0 ? '+' : '';
      cell.append(sign + (Math.abs(value) < 1e6 ? numbers : shortNumbers).format(value).replace('-', '−'));
    }
    return cell;
  }

  draw() {
    const spare = 6;
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - spare);
    const count = Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 2 * spare;
    this.element.removeAttribute('aria-activedescendant');
    this.body.replaceChildren(...this.shown.slice(first, first + count).map((index, offset) => {
      const entry = data.entries[index];
      const row = make(
          'div', 'row', ...this.columns.map((column, at) => this.drawCell(entry, column, entry.cells[at])));
      row.id = `entry-${index}`;
      row.dataset.entry = index;
      row.style.top = `${(first + offset) * ROW_HEIGHT}px`;
      row.setAttribute('role', 'row');
      row.setAttribute('aria-rowindex', first + offset + 2);
      row.setAttribute('aria-selected', index === this.chosen);
      if (index === this.chosen) this.element.setAttribute('aria-activedescendant', row.id);
      return row;
    }));
  }
}
