// What stands above and below the table: figures, charts, notices and footnotes.

const partsOfBar = ([, , parts, unsplit]) => [...parts, unsplit];

function drawBar(bar, longest) {
  const [label, value, , , entry] = bar;
  const stack = drawStack(partsOfBar(bar), longest);
  const rest = [make('span', '', stack), make('span', '', text(value))];
  if (entry !== null) return makeLink(entry, 'bar', drawName(entry), ...rest);
  return text(label) ? make('div', 'bar', make('span', 'clip', text(label)), ...rest) : stack;
}

function drawChart(figure, [title, bars]) {
  const longest = Math.max(0, ...bars.map(bar => sum(partsOfBar(bar))));
  figure.append(
      make('figcaption', '', text(title)),
      ...longest ? bars.map(bar => drawBar(bar, longest)) : [make('p', 'note', 'None.')]);
}

function drawShares(parts) {
  const share = bytes => `${(bytes / (sum(parts) || 1) * 100).toFixed(1)}%`;
  const items = PARTS.map(([look, name], index) => [look, name, make('b', '', share(parts[index]))]);
  return drawLegend(parts.at(-1) ? items : items.slice(0, -1));
}

function drawNotice([title, tone, , lines]) {
  const notice = make(
      'details', `note titled ${text(tone)}`, make('summary', '', make('h3', 'badge', text(title))),
      drawList('', lines));
  notice.open = lines.length <= 3;
  return notice;
}

function drawOverview() {
  byId('title').append(text(data.title));
  byId('subtitle').append(text(data.subtitle));
  byId('figures').append(...data.figures.map(
      ([value, label, tone]) => make('div', text(tone), make('dt', '', text(label)), make('dd', '', text(value)))));
  drawChart(byId('whole'), data.whole);
  byId('whole').append(drawShares(partsOfBar(data.whole[1].at(-1))));
  drawChart(byId('notable'), data.notable);
  byId('notices').append(...data.notices.map(drawNotice));
  byId('footnotes').append(drawList('', data.footnotes));
}
