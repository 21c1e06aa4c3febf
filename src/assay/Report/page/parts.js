// The text, elements and charts that dashboard.js puts together. Text reaches
// the page only as text nodes, so no name, pipeline or program is read as markup.
'use strict';

// Text

/** @type {<T>(items: T[], amount: (item: T) => number) => number} */
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
/** @param {number[]} values */
const median = values => [...values].sort((a, b) => a - b)[values.length >> 1];
/** @type {<T>(items: T[]) => T} */
const last = items => items[items.length - 1];
const digits = new Intl.NumberFormat('en', {maximumSignificantDigits: 3}).format;
const count = new Intl.NumberFormat('en', {maximumFractionDigits: 0}).format;
/** @type {(n: number, noun: string) => string} */
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => whole > 0 ? `${Math.floor(1000 * part / whole) / 10}%` : '–';
/** @type {<T>(items: T[], counts: (item: T) => boolean) => string} */
const score = (items, counts) => `${items.filter(counts).length} of ${items.length}`;
/** @param {Run} run */
const runLabel = run => run.commit.slice(0, 8) || run.date.slice(0, 10);
/** @param {Run} run */
const runTitle = run => `${run.commit && `${runLabel(run)}, `}${run.date.slice(0, 16).replace('T', ' ')} UTC`;
/**
 * Drops the settings that Google Benchmark appends.
 * @param {string} name
 */
const plainName = name => name.replace(/(\/([a-z_]+:[\d.]+|[a-z]+_time))+$/, '');

/**
 * @param {[number, string][]} units The largest first.
 * @returns {(value: number | null) => string}
 */
const scaled = units => value => {
  if (value === null) return '–';
  const [factor, unit] = units.find(([least]) => value >= least) ?? last(units);
  return digits(value / factor) + unit;
};
const time = scaled([[1, ' s'], [1e-3, ' ms'], [1e-6, ' µs'], [1e-9, ' ns']]);
const bytes = scaled([[2 ** 30, ' GiB'], [2 ** 20, ' MiB'], [2 ** 10, ' KiB'], [1, ' B']]);
const compact = scaled([[1e9, 'G'], [1e6, 'M'], [1e3, 'k'], [1, '']]);

// Elements

/** @typedef {Node | string | null} Child */
/** @typedef {Child | Child[]} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} children
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child !== null) node.append(child);
  return node;
}

/** @type {(title: string, ...children: Content[]) => HTMLElement} */
const card = (title, ...children) => element('div', {class: 'card'}, element('h3', {}, title), ...children);

/** @type {(title: string, content: Content) => HTMLElement} */
const folded = (title, content) => element('details', {}, element('summary', {}, title), content);

/**
 * @template Row
 * @param {Row[]} rows
 * @param {[heading: string, cell: (row: Row) => Child, style?: string][]} columns
 */
function table(rows, columns) {
  const headings = columns.map(([heading, , style = '']) => element('th', {class: style, scope: 'col'}, heading));
  const lines = rows.map(row =>
    element('tr', {}, columns.map(([, cell, style = '']) => element('td', {class: style}, cell(row)))));
  return element('div', {class: 'scroll', tabindex: '0'}, element('table', {},
      element('thead', {}, element('tr', {}, headings)), element('tbody', {}, lines)));
}

/** @typedef {[name: string, value: string, style?: string]} Figure */

/** @param {Figure[]} list */
function figures(list) {
  return element('dl', {class: 'figures'}, list.map(([name, value, style = '']) =>
    element('div', {}, element('dt', {}, name), element('dd', {class: style}, value))));
}

/**
 * Shows `items` a batch at a time, which keeps a long history quick to open.
 * @template Item
 * @param {string} layout
 * @param {Item[]} items
 * @param {number} size
 * @param {(item: Item) => HTMLElement} render
 */
function batches(layout, items, size, render) {
  const list = element('div', {class: layout});
  const more = element('button', {type: 'button'});
  const showMore = () => {
    const shown = list.childElementCount;
    const batch = items.slice(shown, shown + size).map(render);
    list.append(...batch);
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${count(left)} left)`;
    more.hidden = left === 0;
    return batch[0];
  };
  more.addEventListener('click', () => {
    const first = showMore();
    drawPending();
    first.tabIndex = -1;
    first.focus({preventScroll: true});
  });
  showMore();
  return [list, more];
}

// Charts

/** @param {string} name */
const color = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
/** @type {(() => Chart)[]} */
const pending = [];

/**
 * A chart can only be measured once it is in the page, so drawing waits.
 * @param {string} description
 * @param {number} height In rem.
 * @param {ChartConfig} config
 */
function chart(description, height, config) {
  const canvas = element('canvas', {role: 'img', 'aria-label': description});
  pending.push(() => new Chart(canvas, config));
  return element('div', {class: 'chart', style: `height: ${height}rem`}, canvas);
}

function drawPending() {
  for (const draw of pending.splice(0)) draw();
}

function resetCharts() {
  for (const old of Object.values(Chart.instances)) old.destroy();
  Object.assign(Chart.defaults, {
    animation: false,
    maintainAspectRatio: false,
    color: color('--muted'),
    borderColor: color('--line'),
  });
  Chart.defaults.font.family = 'system-ui, sans-serif';
}

/**
 * Ticks at powers of ten, and at 2 and 5 times those where there is room.
 * @param {(value: number) => string} format
 */
function logAxis(format) {
  return {
    type: 'logarithmic',
    ticks: {callback: format, maxRotation: 0},
    /** @param {Axis} axis */
    afterBuildTicks(axis) {
      const kept = axis.max / axis.min > 300 ? [1] : [1, 2, 5];
      const round = axis.ticks.filter(tick => kept.includes(Number(tick.value.toExponential(3).split('e')[0])));
      if (round.length > 1) axis.ticks = round;
    },
  };
}

/**
 * A bar for each ratio, from 1× to either side.
 * @param {Ratio[]} rows
 */
function ratioChart(rows) {
  const speedups = rows.map(row => row.speedup);
  const shades = speedups.map(speedup => color(speedup < 1 ? '--bad' : '--accent'));
  const stacked = innerWidth < 640;
  const labels = rows.map(({subject, peer}) => stacked ? [subject, `vs ${peer}`] : `${subject} vs ${peer}`);
  const names = {type: 'category', offset: true, grid: {display: false, drawBorder: false}};
  const ticks = {autoSkip: false, color: color('--text')};
  const options = {
    indexAxis: 'y',
    interaction: {mode: 'index', axis: 'y', intersect: false},
    scales: {
      x: {
        ...logAxis(x => `${digits(x)}×`),
        min: Math.min(1, ...speedups.map(x => 0.9 * x)), max: Math.max(2, ...speedups),
      },
      y: {
        ...names, ticks,
        // Chart.js would give the names a quarter of the width, and cut them.
        afterFit: (/** @type {Axis} */ axis) => { if (stacked) axis.width = 0.42 * innerWidth; },
      },
      values: {
        ...names, axis: 'y', position: 'right', labels: speedups.map(x => `${digits(x)}×`),
        ticks: {...ticks, font: {weight: 'bold'}},
      },
    },
    plugins: {
      legend: {display: false},
      tooltip: {
        displayColors: false,
        callbacks: {
          title: (/** @type {TooltipItem[]} */ items) => items.map(item => plainName(rows[item.dataIndex].name)),
          label: (/** @type {TooltipItem} */ {dataIndex: i}) =>
            `${time(rows[i].seconds)} against ${time(rows[i].peerSeconds)}`,
        },
      },
    },
  };
  const datasets = [{data: speedups, base: 1, backgroundColor: shades, maxBarThickness: 12, borderRadius: 2}];
  return chart('Times as fast as each peer. The table that follows has the figures.',
      2.5 + rows.length * (stacked ? 2.3 : 1.35), {type: 'bar', data: {labels, datasets}, options});
}

/** @param {Point} point */
function describePoint([, low, middle, high, worse]) {
  return `${time(middle / 1e12)} (${time(low / 1e12)} to ${time(high / 1e12)})${worse ? ', regressed' : ''}`;
}

/**
 * The regressions, the medians, and the two edges of the band.
 * @param {Point[]} points
 */
function historyLines(points) {
  /** @type {(among: Point[], column: number) => XY[]} */
  const line = (among, column) => among.map(point => ({x: point[0], y: point[column] / 1e12}));
  // A band needs some width to show.
  const edge = (/** @type {number} */ column) => points.length > 1 ? line(points, column) :
    line(points, column).flatMap(({x, y}) => [{x: x - 0.2, y}, {x: x + 0.2, y}]);
  const few = points.length < 40;
  const band = {borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: color('--accent') + '33'};
  return [
    {
      data: line(points.filter(point => point[4]), 2),
      showLine: false, pointStyle: 'triangle', pointRadius: 7, backgroundColor: color('--bad'),
    },
    {
      data: line(points, 2), borderWidth: few ? 2 : 1, pointRadius: few ? 2.5 : 0,
      borderColor: color('--accent'), backgroundColor: color('--accent'),
    },
    {...band, data: edge(1)},
    {...band, data: edge(3), fill: '-1'},
  ];
}

/**
 * @param {Series} series
 * @param {Run[]} runs
 */
function historyChart({name, points}, runs) {
  const margin = runs.length === 1 ? 1 : 0;
  const options = {
    parsing: false,
    clip: 8,
    interaction: {mode: 'nearest', axis: 'x', intersect: false},
    scales: {
      x: {
        type: 'linear', min: -margin, max: runs.length - 1 + margin, grid: {display: false},
        ticks: {
          precision: 0, maxTicksLimit: 4, maxRotation: 0,
          callback: (/** @type {number} */ i) => runs[i] ? runLabel(runs[i]) : '',
        },
      },
      y: {
        beginAtZero: true, grace: '10%',
        ticks: {maxTicksLimit: 5, callback: (/** @type {number} */ y) => y ? time(y) : '0'},
      },
    },
    plugins: {
      legend: {display: false},
      tooltip: {
        displayColors: false,
        filter: (/** @type {TooltipItem} */ item) => item.datasetIndex === 1,
        callbacks: {
          title: (/** @type {TooltipItem[]} */ items) => items.map(({raw}) => runTitle(runs[raw.x])),
          label: (/** @type {TooltipItem} */ item) => describePoint(points[item.dataIndex]),
        },
      },
    },
  };
  const regressions = plural(sum(points, point => point[4]), 'regression');
  return chart(`${name} over ${plural(points.length, 'run')}, with ${regressions}`,
      10, {type: 'line', data: {datasets: historyLines(points)}, options});
}

/** @param {Scaling} scaling */
function scalingChart({name, curves}) {
  const sizes = curves.flatMap(curve => curve.points.map(point => point.x));
  const others = color('--series').split(/\s+/);
  const datasets = curves.map((curve, i) => {
    const shade = curve.variant === 'assay' ? color('--accent') : others[i % others.length];
    return {
      label: `${curve.variant || name}: n^${curve.exponent.toFixed(2)}`,
      data: curve.points, borderColor: shade, backgroundColor: shade, borderWidth: 2,
      borderDash: curve.isPeer ? [5, 3] : [],
    };
  });
  const options = {
    clip: 8,
    scales: {x: {...logAxis(compact), min: Math.min(...sizes), max: Math.max(...sizes)}, y: logAxis(time)},
    plugins: {
      legend: {position: 'bottom', labels: {boxWidth: 20, boxHeight: 0}},
      tooltip: {
        callbacks: {
          title: () => '',
          label: (/** @type {TooltipItem} */ {raw}) => `size ${count(raw.x)}: ${time(raw.y)}`,
        },
      },
    },
  };
  return chart(`Growth of ${name}. ${datasets.map(set => set.label).join('; ')}`,
      15, {type: 'line', data: {datasets}, options});
}
