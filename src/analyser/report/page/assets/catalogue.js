// Which entries the search and the filters leave, in what order, and which one a name means.

const COLUMNS = data.columns
    .map(([title, kind, meaning], index) => ({
      index, title: text(title), kind: text(kind), meaning: text(meaning),
      isText: ['name', 'badge'].includes(text(kind))
    }))
    .filter(({index, kind}) => data.entries.some(
        ({cells}) => kind === 'bar' ? cells[index][1] !== null : text(cells[index][0])));

const FILTERS = data.filters.map((title, index) => ({index, title: text(title), key: text(title).toLowerCase()}));

const fullName = entry => text(data.entries[entry].cells[0][0]);
const shortName = entry => text(data.entries[entry].name.at(-1));

class Catalogue {
  constructor() {
    this.all = data.entries.map((_, entry) => entry);
    this.haystacks = [];
  }

  /** `options` are those of the address. */
  select(options) {
    const sort = options.get('sort');
    if (sort !== this.sort) this.sorted = this.sortedBy(this.sort = sort);
    const words = (options.get('q') ?? '').toLowerCase().split(/\s+/).filter(Boolean);
    const traits = FILTERS.filter(({key}) => options.has(key)).map(({index, key}) => [index, options.get(key)]);
    return this.sorted.filter(
        entry => traits.every(([index, value]) => text(data.entries[entry].traits[index]) === value) &&
            words.every(word => (this.haystacks[entry] ??= this.haystack(entry)).includes(word)));
  }

  /** "Size" is upwards and "-Size" downwards. Missing values always come last. */
  sortedBy(sort) {
    const column = COLUMNS.find(({title}) => sort === title || sort === `-${title}`);
    if (!column) return this.all;
    const keys = data.entries.map(
        ({cells}) => column.isText ? text(cells[column.index][0]).toLowerCase() : cells[column.index][1]);
    const upwards = sort === column.title;
    return [...this.all].sort((one, other) => {
      if (keys[one] === keys[other]) return one - other;
      if (keys[one] === null || keys[other] === null) return keys[one] === null ? 1 : -1;
      return (keys[one] < keys[other]) === upwards ? -1 : 1;
    });
  }

  haystack(entry) {
    const {heading, place, cells, panels} = data.entries[entry];
    const names = panels.map(([, , layout]) => data.layouts[layout])
                      .flatMap(({owner, spans}) => [owner, ...spans.map(([, , , field]) => field)]);
    return [heading, place, cells.at(-1)[0], ...names].map(text).join('\n').toLowerCase();
  }

  /** The very name wins, with or without its module; then a name that starts so, or holds it. */
  bestMatch(entries, query) {
    const wanted = query.trim().toLowerCase();
    if (!wanted) return undefined;
    const tests = [
      entry => fullName(entry).toLowerCase() === wanted,
      entry => shortName(entry).toLowerCase() === wanted,
      entry => shortName(entry).toLowerCase().startsWith(wanted),
      entry => fullName(entry).toLowerCase().includes(wanted),
    ];
    return tests.reduce((found, test) => found ?? entries.find(test), undefined);
  }

  /** A link that someone typed may be a bare name. */
  linkedBy(link) {
    return this.all.find(entry => text(data.entries[entry].link) === link) ??
        this.all.find(entry => fullName(entry) === link) ?? this.all.find(entry => shortName(entry) === link);
  }
}
