// One type's bytes, drawn eight to a line.

const data = JSON.parse(document.getElementById('data').textContent);

/** The report stores each text once, and refers to it by number. */
const text = number => data.texts[number];

/** Strings among the children become text, never markup. */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const LINE_BITS = 64;
const GAPS = new Set(['hole', 'padding', 'slack']);

/** Its superclasses' spans, then its own. Positions are in bits. */
function spansOf(layout) {
  const chain = [layout];
  while (chain.at(-1).superclass !== null) chain.push(data.layouts[chain.at(-1).superclass]);
  return chain.reverse().flatMap(link => link.spans.flatMap(([look, start, bits, name, type, remark]) => {
    const span = {look: text(look), start, bits, name: text(name), type: text(type), remark: text(remark)};
    if (link === layout) return {...span, own: true};
    if (span.look === 'padding' || span.look === 'slack') return [];
    if (span.look === 'inherited') return span;
    return {...span, look: span.look === 'hole' ? 'hole' : 'inherited', remark: `from ${text(link.owner)}`};
  }));
}

function sizeText(bits) {
  const [count, unit] = bits % 8 ? [bits, 'bit'] : [bits / 8, 'byte'];
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}

const offsetText = bit => bit % 8 ? `${Math.floor(bit / 8)}:${bit % 8}` : `${bit / 8}`;

/**
 * Cuts spans into lines. The middle of a long span becomes one tall line, and spans that overlap, as a
 * union's members do, get lines of their own.
 */
function linesOf(spans) {
  const lines = [];
  for (const span of spans) {
    const end = span.start + span.bits;
    let labelled = false;
    for (let from = span.start; from < end;) {
      const start = from - from % LINE_BITS;
      const whole = from === start ? Math.floor((end - from) / LINE_BITS) : 0;
      const to = whole > 1 ? start + whole * LINE_BITS : Math.min(end, start + LINE_BITS);
      const last = lines.at(-1);
      if (!last || last.start !== start || last.end > from) lines.push({start, tall: whole > 1, pieces: []});
      lines.at(-1).end = to;
      lines.at(-1).pieces.push({span, left: from - start, width: Math.min(to - from, LINE_BITS), labelled});
      labelled = true;
      from = to;
    }
  }
  return lines;
}

/** A name for a cell of one byte, which may break between its words. */
const breakable = name => name.replace(/^_/, '').replace(/([a-z])([A-Z])/g, '$1\u200b$2');

function drawPiece({span, left, width, labelled}, marked) {
  const piece = make('div', `span ${span.look}`);
  const gap = GAPS.has(span.look);
  const long = span.bits > LINE_BITS ? ` · ${sizeText(span.bits)}` : '';
  if (gap) {
    if (!labelled && width >= 24) piece.append(make('b', '', width >= 40 ? span.name + long : span.look));
  } else {
    piece.append(make(
        'b', '',
        labelled ? `… ${span.name}` :
            width <= 8 ? breakable(span.name) :
                         span.name + long));
    const detail = span.look === 'inherited' && span.remark ? span.remark : span.type;
    if (!labelled && width >= 32 && detail !== '?') piece.append(make('small', '', detail));
  }
  piece.classList.toggle('narrow', width <= 8);
  piece.classList.toggle('marked', !gap && span.own === true && marked.has(span.name));
  piece.style.left = `${left / LINE_BITS * 100}%`;
  piece.style.width = `calc(${width / LINE_BITS * 100}% - 2px)`;
  piece.title = [
    `${span.type} ${span.name}`.trim(), `${sizeText(span.bits)} at ${offsetText(span.start)}`, span.remark
  ].filter(Boolean).join('\n');
  return piece;
}

/** The same spans as a table, for the keyboard and screen readers. It is filled when first opened. */
function drawSpanTable(spans) {
  const details = make('details', '', make('summary', '', 'As a table'));
  const row = (tag, cells) => make('tr', '', ...cells.map(cell => make(tag, '', cell)));
  details.addEventListener('toggle', () => {
    const table = make('table', '', row('th', ['Offset', 'Size', 'Type', 'Name']));
    for (const span of spans)
      table.append(row('td', [offsetText(span.start), sizeText(span.bits), span.type, span.name]));
    details.append(table);
  }, {once: true});
  return details;
}

function drawPanel(panel) {
  const layout = data.layouts[panel.layout];
  const spans = spansOf(layout);
  const marked = new Set(panel.marked.map(text));
  const ruler = make('div', 'ruler', ...[0, 1, 2, 3, 4, 5, 6, 7].map(byte => make('span', '', `+${byte}`)));
  const grid = make('div', 'grid', make('div', 'line', make('span'), ruler));
  grid.setAttribute('role', 'img');
  grid.setAttribute(
      'aria-label', `${text(panel.title)}: ${text(panel.caption)}. The table below lists its fields.`);
  let below = layout.bucketBelow;
  for (const line of linesOf(spans)) {
    if (below && line.start === below * 8) {
      grid.append(make('div', 'edge', `the ${below}-byte bucket ends`));
      below = 0;
    }
    const bytes = make('div', 'bytes', ...line.pieces.map(piece => drawPiece(piece, marked)));
    grid.append(make('div', line.tall ? 'line tall' : 'line', make('span', 'offset', line.start / 8), bytes));
  }
  if (layout.bucket) grid.append(make('div', 'edge bucket', `its ${layout.bucket}-byte bucket ends`));
  const heading = make('h3', '', text(panel.title), make('small', '', text(panel.caption)));
  return make(
      'div', 'panel', heading,
      ...spans.length ? [grid, drawSpanTable(spans)] : [make('p', 'empty', 'No fields of its own.')]);
}
