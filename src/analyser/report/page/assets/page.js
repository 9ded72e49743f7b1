// The overview, the chosen type, and the keys that move between the parts of the page.

const byId = id => document.getElementById(id);
const search = byId('search');
const detail = byId('detail');

function drawLegend(items) {
  return make('ul', 'legend', ...items.map(([look, ...words]) => make('li', '', make('i', look), ...words)));
}

function drawNote({title, tone, lines}) {
  const list = make('ul', '', ...lines.map(line => make('li', '', text(line))));
  return text(title) ? make('div', `note titled ${text(tone)}`, make('h3', 'badge', text(title)), list) :
                       make('div', 'note', list);
}

function showEntry(index) {
  if (index === null) {
    detail.replaceChildren(make(
        'p', 'empty', data.entries.length ? 'No type matches the search.' : 'There is nothing to show.'));
    return;
  }
  const entry = data.entries[index];
  const panels = make('div', 'panels', ...entry.panels.map(drawPanel));
  const looks = [
    ['inherited', 'inherited'], ['pointer', 'pointer'], ['value', 'value'], ['flag', 'flag'],
    ...PARTS.slice(2), ['marked', 'changes']
  ];
  detail.replaceChildren(
      make('h2', '', text(entry.heading), make('small', '', text(entry.place))), ...entry.notes.map(drawNote),
      drawLegend(looks.filter(([look]) => panels.querySelector(`.span.${look}`))), panels);
  detail.scrollTop = 0;
}

const table = new TypeTable(showEntry);

function reveal(entry) {
  if (!table.shown.includes(entry)) table.search(search.value = '');
  table.choose(entry);
}

function drawBar(bar, longest) {
  const stack = drawStack(bar.parts, longest);
  if (!text(bar.label)) return stack;
  const row = make(
      bar.entry === null ? 'div' : 'button', 'bar', make('span', 'clip', text(bar.label)),
      make('span', '', stack), make('span', '', text(bar.value)));
  if (bar.entry !== null) row.addEventListener('click', () => reveal(bar.entry));
  return row;
}

function drawChart(figure, chart) {
  const longest = Math.max(0, ...chart.bars.map(bar => sum(bar.parts)));
  const bars = longest ? chart.bars.map(bar => drawBar(bar, longest)) : [make('p', 'note', 'None.')];
  figure.append(make('figcaption', '', text(chart.title)), ...bars);
}

function drawOverview() {
  document.title = `${text(data.title)} · ivarfit`;
  byId('title').append(text(data.title));
  byId('subtitle').append(text(data.subtitle));
  byId('figures').append(...data.figures.map(
      ({value, label, tone}) =>
          make('div', text(tone), make('dt', '', text(label)), make('dd', '', text(value)))));
  const [whole, notable] = data.charts;
  drawChart(byId('whole'), whole);
  drawChart(byId('notable'), notable);
  const parts = whole.bars.at(-1).parts;
  const share = bytes => `${(bytes / (sum(parts) || 1) * 100).toFixed(1)}%`;
  byId('whole').append(
      drawLegend(PARTS.map(([look, name], index) => [look, name, make('b', '', share(parts[index]))])));
  byId('footnotes').append(...data.footnotes.map(line => make('li', '', text(line))));
}

function setUpTheme() {
  const set = dark => {
    document.documentElement.classList.toggle('dark', dark);
    byId('theme').setAttribute('aria-pressed', dark);
  };
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.addEventListener('change', () => set(system.matches));
  byId('theme').addEventListener('click', () => set(!document.documentElement.classList.contains('dark')));
  set(system.matches);
}

function setUpKeys() {
  search.addEventListener('input', () => table.search(search.value));
  search.addEventListener('keydown', event => {
    if (event.key.startsWith('Arrow') || event.key.startsWith('Page')) table.navigate(event);
  });
  document.addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === '/' && event.target !== search) {
      search.focus();
      search.select();
    } else if (event.key === 'Enter' && (event.target === search || event.target === table.element)) {
      (event.target === search ? table.element : detail).focus();
    } else if (event.key === 'Escape' && detail.contains(event.target)) {
      table.element.focus();
    } else if (event.key === 'Escape') {
      table.search(search.value = '');
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** report.html#Teacher opens at that type. */
function followLink() {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get('name');
  const entry = data.entries.findIndex(({cells}) => text(cells[0]) === name);
  if (entry >= 0) reveal(entry);
}

setUpTheme();
drawOverview();
setUpKeys();
table.search('');
addEventListener('hashchange', followLink);
followLink();
