// Live bytes by module and type, as rectangles whose areas are in proportion.

/**
 * A box for each of `sizes`, which run from the largest. They are laid in strips along the shorter side, and a
 * strip grows while that brings its boxes nearer to squares (Bruls, Huizing and van Wijk, 2000).
 */
function squarify(sizes, width, height) {
  const scale = width * height / sum(sizes);
  const areas = sizes.map(size => size * scale);
  const boxes = [];
  for (let left = 0, top = 0; areas.length;) {
    const isColumn = width - left >= height - top;
    const side = isColumn ? height - top : width - left;
    const worstRatio = count => {
      const strip = areas.slice(0, count);
      const square = (sum(strip) / side) ** 2;
      return Math.max(Math.max(...strip) / square, square / Math.min(...strip));
    };
    let count = 1;
    while (count < areas.length && worstRatio(count + 1) <= worstRatio(count)) ++count;
    const strip = areas.splice(0, count);
    const depth = sum(strip) / side;
    let along = 0;
    for (const length of strip.map(area => area / depth)) {
      boxes.push(isColumn ? {left, top: top + along, width: depth, height: length} :
                            {left: left + along, top, width: length, height: depth});
      along += length;
    }
    if (isColumn) left += depth; else top += depth;
  }
  return boxes;
}

/** Each tile that is large enough to see, drawn by `draw` and put in its place. */
function placeTiles(tiles, width, height, draw) {
  return squarify(tiles.map(([, , bytes]) => bytes), width, height).flatMap((box, at) => {
    if (!(box.width >= 2 && box.height >= 2)) return [];
    const element = draw(tiles[at], box);
    element.title = `${text(tiles[at][0])}\n${text(tiles[at][1])}`;
    for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
    return element;
  });
}

function drawTile([label, value, , entry], {width, height}) {
  const name = entry === null ? make('span', 'clip', text(label)) : drawName(entry);
  const words = width < 48 || height < 20 ? [] : height < 36 ? [name] : [name, make('small', 'clip', text(value))];
  const tile = entry === null ? make('div', 'tile', ...words) : makeLink(entry, 'tile', ...words);
  // The table has the same links, and far fewer stops for the keyboard.
  tile.tabIndex = -1;
  return tile;
}

function drawGroup(group, {width, height}) {
  const HEADING_HEIGHT = 20;
  const [label, value, , , tiles] = group;
  const hasHeading = width >= 60 && height >= 2 * HEADING_HEIGHT;
  const inner = make('div', 'tiles', ...placeTiles(tiles, width - 2, height - 2 - hasHeading * HEADING_HEIGHT, drawTile));
  const heading = make('h3', 'clip', text(label), make('small', '', text(value)));
  const element = make('div', group === data.heap.rest ? 'group rest' : 'group', ...hasHeading ? [heading] : [], inner);
  element.style.setProperty('--hue', (222 + data.heap.modules.indexOf(group) * 137.5) % 360);
  return element;
}

function setUpTreemap() {
  const {caption, modules, rest, startsWithRest, restRows} = data.heap;
  const [, , restBytes] = rest;
  const map = byId('treemap');
  const withRest = byId('with-rest');
  byId('heap').hidden = false;
  byId('heap-caption').append(text(caption));
  map.hidden = !modules.length && !restBytes;
  withRest.checked = startsWithRest;
  withRest.parentElement.hidden = !restBytes;
  byId('rest').hidden = !restRows.length;
  if (restRows.length) byId('rest').append(drawTable(restRows.map(row => row.map(text))));
  const draw = () => {
    const groups = [...modules, ...restBytes && withRest.checked ? [rest] : []];
    groups.sort((one, other) => other[2] - one[2]);
    map.replaceChildren(...placeTiles(groups, map.clientWidth, map.clientHeight, drawGroup));
  };
  withRest.addEventListener('change', draw);
  new ResizeObserver(draw).observe(map);
}
