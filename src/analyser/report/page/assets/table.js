// The table of types. Only the rows in sight exist, so its speed does not depend on their number.

class TypeTable {
  static LEAST_NAME_WIDTH = 210;
  static BAR_WIDTH = 64;
  static GAP = 8;

  /** `onChoose` takes an entry, and whether the keyboard chose it. `onSort` takes a column. */
  constructor(onChoose, onSort) {
    this.onChoose = onChoose;
    this.element = byId('table');
    this.header = byId('columns');
    this.body = byId('rows');
    this.shown = [];
    this.widths = COLUMNS.map(column => this.widthOf(column));
    this.header.append(...COLUMNS.map((column, at) => {
      const button = make('button', '', column.title);
      button.title = column.meaning;
      button.addEventListener('click', () => onSort(column));
      return this.drawBox(at, 'columnheader', button);
    }));
    this.fit();
    this.element.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.element);
    this.body.addEventListener('mousedown', event => {
      const row = event.target.closest('.row');
      if (!row || event.button) return;
      // The row is about to be drawn again, so the click cannot give the focus itself.
      event.preventDefault();
      this.element.focus({preventScroll: true});
      onChoose(Number(row.dataset.entry), false);
    });
  }

  /** Enough for its heading with an arrow, and for its longest cells in bold. */
  widthOf({index, title, kind}) {
    if (kind === 'name') return TypeTable.LEAST_NAME_WIDTH;
    if (kind === 'bar') return TypeTable.BAR_WIDTH;
    const cells = [...new Set(data.entries.map(({cells}) => cells[index][0]))].map(text);
    const longest = cells.sort((one, other) => other.length - one.length).slice(0, 20);
    const gauge = make(
        'div', 'gauge', make('small', '', `${title}↓`),
        ...longest.map(cell => make('div', kind === 'badge' ? 'badge plain' : '', cell)));
    const width = Math.ceil(this.element.appendChild(gauge).getBoundingClientRect().width);
    gauge.remove();
    return width;
  }

  /** As room runs short the bar goes, and then the figures move under the name. */
  fit() {
    const spare = this.element.clientWidth - sum(this.widths.map(width => width + TypeTable.GAP)) - 16;
    const barRoom = COLUMNS.some(({kind}) => kind === 'bar') ? TypeTable.BAR_WIDTH + TypeTable.GAP : 0;
    this.element.classList.toggle('barless', spare < 0);
    this.element.classList.toggle('stacked', spare + barRoom < 0);
    this.element.style.setProperty('--badge', `${this.widths.at(-1) + TypeTable.GAP}px`);
    this.rowHeight = this.header.offsetHeight;
    this.draw();
  }

  show(shown, chosen, sort) {
    Object.assign(this, {shown, chosen});
    COLUMNS.forEach(({title}, at) => {
      const order = sort === title ? 'ascending' : sort === `-${title}` ? 'descending' : 'none';
      this.header.children[at].setAttribute('aria-sort', order);
    });
    this.element.setAttribute('aria-rowcount', shown.length + 1);
    this.body.style.height = `${shown.length * this.rowHeight}px`;
    const top = Math.max(0, shown.indexOf(chosen)) * this.rowHeight;
    const lowest = top + 2 * this.rowHeight - this.element.clientHeight;
    const {scrollTop, clientHeight} = this.element;
    // A row far away goes to the top, which is in sight even while the table's foot is not.
    const inSight = Math.min(clientHeight, innerHeight - this.element.getBoundingClientRect().top);
    const isFar = top > scrollTop + inSight + this.rowHeight;
    this.element.scrollTop = isFar ? top - this.rowHeight : Math.min(top, Math.max(scrollTop, lowest));
    this.draw();
  }

  navigate(event) {
    const page = Math.max(1, Math.floor(this.element.clientHeight / this.rowHeight) - 2);
    const step =
        {ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity}[event.key];
    if (!step || !this.shown.length) return;
    event.preventDefault();
    const at = Math.max(0, Math.min(this.shown.length - 1, this.shown.indexOf(this.chosen) + step));
    this.onChoose(this.shown[at], true);
    this.body.querySelector('[aria-selected=true]').scrollIntoView({block: 'nearest'});
  }

  drawBox(at, role, content) {
    const box = make('div', `cell-${COLUMNS[at].kind}`, content);
    box.setAttribute('role', role);
    if (COLUMNS[at].kind !== 'name') box.style.width = `${this.widths[at]}px`;
    return box;
  }

  drawCell(entry, {index, kind}) {
    const {cells, parts, tone} = data.entries[entry];
    const words = text(cells[index][0]);
    if (kind === 'name') return drawName(entry);
    if (kind === 'bar') return parts ? drawStack(parts) : '';
    if (kind === 'badge') return make('span', `badge ${text(tone)}`, words);
    return words || make('span', 'absent', '–');
  }

  draw() {
    const spare = 6;
    const first = Math.max(0, Math.floor(this.element.scrollTop / this.rowHeight) - spare);
    const count = Math.ceil(this.element.clientHeight / this.rowHeight) + 2 * spare;
    this.body.style.height = `${this.shown.length * this.rowHeight}px`;
    this.element.removeAttribute('aria-activedescendant');
    this.body.replaceChildren(...this.shown.slice(first, first + count).map((entry, offset) => {
      const row = make(
          'div', 'row', ...COLUMNS.map((column, at) => this.drawBox(at, 'gridcell', this.drawCell(entry, column))));
      row.id = `entry-${entry}`;
      row.dataset.entry = entry;
      row.style.top = `${(first + offset) * this.rowHeight}px`;
      row.setAttribute('role', 'row');
      row.setAttribute('aria-rowindex', first + offset + 2);
      row.setAttribute('aria-selected', entry === this.chosen);
      if (entry === this.chosen) this.element.setAttribute('aria-activedescendant', row.id);
      return row;
    }));
  }
}
