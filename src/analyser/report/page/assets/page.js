// The view (a chosen type, a search, filters and an order), and the controls and keys that change it.

const search = byId('search');
const detail = byId('detail');
const catalogue = new Catalogue();
const address = new Address(visit);
const table = new TypeTable(choose, sortBy);

/** `missing` is a link that names no type. `options` are the rest of the address. */
const view = {chosen: undefined, missing: '', options: new URLSearchParams(), shown: []};

function drawNothing() {
  if (view.missing) return `This report has no type named “${view.missing}”.`;
  return data.entries.length ? 'No type matches the search.' : 'There is nothing to show.';
}

function drawView() {
  const {chosen, shown, options} = view;
  const total = numbers.format(data.entries.length);
  byId('matches').value = shown.length < data.entries.length ? `${numbers.format(shown.length)} of ${total}` :
                                                               `${total} ${total === '1' ? 'type' : 'types'}`;
  table.show(shown, chosen, options.get('sort'));
  if (chosen !== undefined && detail.dataset.entry === String(chosen)) return;
  detail.dataset.entry = chosen;
  detail.replaceChildren(...chosen === undefined ? [make('p', 'empty', drawNothing())] : drawEntry(chosen));
  document.title = [...chosen === undefined ? [] : [fullName(chosen)], text(data.title), 'ivarfit'].join(' · ');
}

function change(chosen, run) {
  Object.assign(view, {chosen, missing: ''});
  address.record(chosen === undefined ? '' : text(data.entries[chosen].link), view.options, run);
  drawView();
}

function bringLayoutIntoView() {
  const {top} = byId('layout').getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) byId('layout').scrollIntoView();
}

function choose(entry, byKey) {
  change(entry, byKey ? 'keys' : null);
  if (!byKey || byId('layout').getBoundingClientRect().top < 0) bringLayoutIntoView();
}

/** The chosen type stays, unless it is no longer shown or a search names a better one. */
function setOption(key, value) {
  if (value) view.options.set(key, value); else view.options.delete(key);
  view.shown = catalogue.select(view.options);
  const named = key === 'q' ? catalogue.bestMatch(view.shown, value) : undefined;
  change(named ?? (view.shown.includes(view.chosen) ? view.chosen : view.shown[0]), key);
}

/** Text sorts upwards first, and numbers downwards. The new order is shown from its top. */
function sortBy({title, isText}) {
  const [first, second] = isText ? [title, `-${title}`] : [`-${title}`, title];
  setOption('sort', view.options.get('sort') === first ? second : first);
  table.element.scrollTop = 0;
}

/** Takes these options, but without the search and the filters if they would hide `entry`. */
function adoptOptions(options, entry) {
  view.options = options;
  view.shown = catalogue.select(options);
  if (entry !== undefined && !view.shown.includes(entry)) {
    for (const key of ['q', ...FILTERS.map(({key}) => key)]) options.delete(key);
    view.shown = catalogue.select(options);
  }
  search.value = options.get('q') ?? '';
  for (const select of byId('filters').children) select.value = options.get(select.name) ?? '';
}

function visit(link, options, isNew) {
  const entry = link ? catalogue.linkedBy(link) : undefined;
  adoptOptions(options, entry);
  view.missing = entry === undefined ? link : '';
  view.chosen = link ? entry : catalogue.bestMatch(view.shown, search.value) ?? view.shown[0];
  drawView();
  if (link && isNew) bringLayoutIntoView();
}

/** A link within the page keeps the order, and the search too where it can. */
function followLink(event) {
  const link = event.target.closest('a[data-entry]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  adoptOptions(view.options, Number(link.dataset.entry));
  choose(Number(link.dataset.entry), false);
}

function drawFilter({index, title, key}) {
  const counts = new Map();
  for (const {traits} of data.entries) counts.set(traits[index], (counts.get(traits[index]) ?? 0) + 1);
  const choices = [...counts].map(([value, count]) => new Option(`${text(value)} (${numbers.format(count)})`, text(value)));
  const select = make('select', '', new Option(title, ''), ...choices.sort((one, other) => one.value.localeCompare(other.value)));
  select.name = key;
  select.hidden = counts.size < 2;
  select.setAttribute('aria-label', title);
  select.addEventListener('change', () => setOption(key, select.value));
  return select;
}

/** The button's choice is kept until it is the system's again. A sandboxed page has nowhere to keep it. */
function setUpTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const withStorage = use => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const set = dark => {
    document.documentElement.classList.toggle('dark', dark);
    byId('theme').setAttribute('aria-pressed', dark);
  };
  const follow = () => set(JSON.parse(withStorage(storage => storage.getItem('ivarfit-dark'))) ?? system.matches);
  system.addEventListener('change', follow);
  byId('theme').addEventListener('click', () => {
    const dark = !document.documentElement.classList.contains('dark');
    withStorage(storage => storage.setItem('ivarfit-dark', dark === system.matches ? null : dark));
    set(dark);
  });
  follow();
}

function handleKey(event) {
  const {key, target} = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.tagName === 'SELECT') return;
  if (key === '/' && target !== search) {
    search.focus();
    search.select();
  } else if (key === 'Enter' && target === search) {
    table.element.focus({preventScroll: true});
  } else if (key === 'Enter' && (target === table.element || target === document.body)) {
    detail.focus({preventScroll: true});
    bringLayoutIntoView();
  } else if (key === 'Escape' && detail.contains(target)) {
    table.element.focus();
  } else if (key === 'Escape') {
    if (search.value) setOption('q', search.value = '');
  } else {
    // In the layout these keys scroll, and in the search Home and End move the caret.
    const moves = table.element.contains(target) || key.startsWith('Arrow') || (target === search && key.startsWith('Page'));
    if (moves && !detail.contains(target)) table.navigate(event);
    return;
  }
  event.preventDefault();
}

setUpTheme();
drawOverview();
if (data.heap) setUpTreemap();
byId('filters').append(...FILTERS.map(drawFilter));
search.addEventListener('input', () => setOption('q', search.value));
byId('to-table').addEventListener('click', () => byId('browser').scrollIntoView());
document.addEventListener('click', followLink);
document.addEventListener('keydown', handleKey);
address.visit();
