// One type's bytes, drawn eight to a line.

const LINE_BITS = 64;
/** A piece narrower than this is named under its line. */
const LABEL_BITS = 32;
const GAPS = new Set(['hole', 'padding', 'slack']);

/** Its superclasses' spans, then its own. Positions are in bits, and null where they are not known. */
function spansOf(layout) {
  const chain = [layout];
  while (chain.at(-1).superclass !== null) chain.push(data.layouts[chain.at(-1).superclass]);
  return chain.reverse().flatMap(link => link.spans.flatMap(([lookNumber, start, bits, ...words]) => {
    const look = text(lookNumber);
    const [field, name, type, remark, offset, size] = words.map(text);
    const span = {look, start, bits, name, type, remark, offset, size};
    if (link === layout) return {...span, field};
    if (look === 'padding' || look === 'slack') return [];
    if (['inherited', 'system', 'hole'].includes(look)) return span;
    return {...span, look: 'inherited', remark: `from ${text(link.owner)}`};
  }));
}

/**
 * Cuts spans into lines. The middle of a long span becomes one tall line. Spans that overlap, as a union's
 * members do, get lines of their own, and so do those whose place is not known.
 */
function linesOf(spans) {
  const lines = [];
  for (const span of spans) {
    if (span.start === null) {
      const width = Math.min(span.bits ?? LINE_BITS, LINE_BITS);
      if (width) lines.push({start: null, pieces: [{span, left: 0, width}]});
      continue;
    }
    const end = span.start + span.bits;
    for (let from = span.start; from < end;) {
      const start = from - from % LINE_BITS;
      const whole = from === start ? Math.floor((end - from) / LINE_BITS) : 0;
      const to = whole > 1 ? start + whole * LINE_BITS : Math.min(end, start + LINE_BITS);
      const last = lines.at(-1);
      if (!last || last.start !== start || last.end > from) lines.push({start, tall: whole > 1, pieces: []});
      lines.at(-1).end = to;
      lines.at(-1).pieces.push(
          {span, left: from - start, width: Math.min(to - from, LINE_BITS), continues: from !== span.start});
      from = to;
    }
  }
  return lines;
}

function drawLabel({span, width, continues}) {
  const isLong = span.bits === null || span.bits > LINE_BITS;
  const name = make('b', '', isLong && span.look !== 'system' ? `${span.name} · ${span.size}` : span.name);
  if (GAPS.has(span.look)) return continues || width < 24 ? [] : [width >= 40 ? name : make('b', '', span.look)];
  if (continues) return ['…'];
  if (width < LABEL_BITS) return width < 8 || span.start === null ? [] : [span.offset];
  const detail = ['inherited', 'system'].includes(span.look) && span.remark ? span.remark : span.type;
  return [name, make('small', 'clip', detail === '?' ? '' : detail)];
}

function drawPiece(piece, marked) {
  const {span, left, width} = piece;
  const element = make('div', `span ${span.look}`, ...drawLabel(piece));
  element.classList.toggle('narrow', width < LABEL_BITS);
  element.classList.toggle('marked', marked.has(span.field));
  element.style.gridColumn = `${left + 1} / span ${width}`;
  element.title =
      [`${span.type} ${span.name}`.trim(), `${span.size} at ${span.offset}`, span.remark].filter(Boolean).join('\n');
  return element;
}

/** The names that have no room in their own bytes, each after its offset. */
function drawCaptions(pieces, marked) {
  const small = pieces.filter(({span, width, continues}) => width < LABEL_BITS && !continues && !GAPS.has(span.look));
  return small.map(({span}) => make(
      'span', marked.has(span.field) ? 'changed' : '', make('i', span.look, span.offset), make('b', '', span.name)));
}

function drawLine({start, tall, pieces}, marked) {
  const captions = drawCaptions(pieces, marked);
  return make(
      'div', tall ? 'line tall' : 'line', make('span', 'offset', start === null ? '?' : start / 8),
      make('div', 'bytes', ...pieces.map(piece => drawPiece(piece, marked))),
      ...captions.length ? [make('div', 'captions', ...captions)] : []);
}

function drawBase(base) {
  const [look, name, size] = base.map(text);
  const block = make('div', `span block ${look}`, make('b', '', name), make('small', '', size));
  return make('div', look === 'inherited' ? 'line' : 'line tall', make('span'), block);
}

function drawGrid(layout, spans, marked) {
  const ruler = make('div', 'ruler', ...[0, 1, 2, 3, 4, 5, 6, 7].map(byte => make('span', '', `+${byte}`)));
  const grid = make('div', 'grid', ...(layout.bases ?? []).map(drawBase));
  if (spans.length) grid.append(make('div', 'line', make('span'), ruler));
  for (const line of linesOf(spans)) {
    const edge = layout.edges.find(([offset]) => offset * 8 === line.start && line.pieces[0].left === 0);
    if (edge) grid.append(make('div', 'edge', text(edge[1])));
    grid.append(drawLine(line, marked));
  }
  if (layout.edges.length) grid.append(make('div', 'edge last', text(layout.edges.at(-1)[1])));
  return grid;
}

/** An enum's cases on one scale, so that the payload that sets its size stands out. */
function drawCases(cases) {
  return make('div', 'cases', ...cases.map(([declaration, remark, stretches]) => make(
      'div', 'case', make('b', '', text(declaration)), make('small', '', text(remark)),
      make('div', 'stretches', ...stretches.map(([look, bytes, label]) => {
        const stretch = make('div', `span ${text(look)}`, text(look) === 'padding' ? '' : text(label));
        stretch.style.flexGrow = bytes;
        stretch.title = text(label);
        return stretch;
      })))));
}

/** The same spans as a table, for the keyboard and screen readers. It is filled when first opened. */
function drawSpanTable(spans) {
  const details = make('details', '', make('summary', '', 'As a table'));
  const fill = () => details.append(drawTable(
      [['Offset', 'Size', 'Type', 'Name'], ...spans.map(({offset, size, type, name}) => [offset, size, type, name])]));
  details.addEventListener('toggle', fill, {once: true});
  return details;
}

function drawPanel([title, caption, layoutNumber, marked]) {
  const layout = data.layouts[layoutNumber];
  const spans = spansOf(layout);
  const grid = drawGrid(layout, spans, new Set(marked.map(text).filter(Boolean)));
  grid.setAttribute('role', 'img');
  grid.setAttribute('aria-label', `${text(title)}: ${text(caption)}. The table below lists its fields.`);
  return make(
      'div', 'panel', make('h3', '', text(title), make('small', '', text(caption))), grid,
      ...layout.cases ? [drawCases(layout.cases)] : [],
      spans.length ? drawSpanTable(spans) : make('p', 'empty', 'No fields of its own.'));
}
