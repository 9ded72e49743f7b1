// The chosen type: its notes, and its layouts side by side.

const LOOKS = [
  ['system', 'system class'], ['inherited', 'inherited'], ['pointer', 'pointer'], ['value', 'value'],
  ['flag', 'flag'], ['tag', 'tag'], ['unknown', 'size unknown'], ...PARTS.filter(([look]) => GAPS.has(look)),
  ['marked', 'changes']
];

function drawNote([title, tone, steps, lines, entry]) {
  const lists = [drawList('steps', steps), drawList('', lines)];
  if (!text(title)) return make('div', 'note', ...lists);
  const heading = make('h3', 'badge', entry === null ? text(title) : makeLink(entry, '', text(title)));
  return make('div', `note titled ${text(tone)}`, heading, ...lists);
}

function drawEntry(index) {
  const {heading, place, notes, panels} = data.entries[index];
  const layouts = make('div', 'panels', ...panels.map(drawPanel));
  return [
    make('h2', '', text(heading), make('small', '', text(place))), ...notes.map(drawNote),
    drawLegend(LOOKS.filter(([look]) => layouts.querySelector(`.span.${look}`))), layouts
  ];
}
