// The charts, drawn by Chart.js.
'use strict';

/** @param {string} name */
const color = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
/** @type {(() => unknown)[]} */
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

/**
 * Gives each of so many points room, and starts at the latest.
 * @param {HTMLElement} drawing
 * @param {number} points
 */
function widened(drawing, points) {
  // A canvas cannot be much wider.
  drawing.style.minWidth = `${Math.min(5 * points, 8000)}px`;
  const frame = element('div', {class: 'scroll', tabindex: '0'}, drawing);
  pending.push(() => frame.scrollTo(frame.scrollWidth, 0));
  return frame;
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

/**
 * The options of a chart with a place for each of `stamps`.
 * @param {Stamp[]} stamps
 * @param {boolean} isLarge
 * @param {(y: number) => string} format
 * @param {object} tooltip
 */
function timelineOptions(stamps, isLarge, format, tooltip) {
  const margin = stamps.length === 1 ? 1 : 0;
  return {
    parsing: false,
    clip: 8,
    interaction: {mode: 'nearest', axis: 'x', intersect: false},
    scales: {
      x: {
        type: 'linear', min: -margin, max: stamps.length - 1 + margin, grid: {display: false},
        ticks: {
          precision: 0, maxTicksLimit: isLarge ? 12 : 4, maxRotation: 0, autoSkipPadding: 16,
          callback: (/** @type {number} */ i) => stamps[i] ? shortLabel(stamps[i]) : '',
        },
      },
      y: {
        beginAtZero: true, grace: '10%', position: isLarge ? 'right' : 'left',
        ticks: {maxTicksLimit: isLarge ? 10 : 5, callback: (/** @type {number} */ y) => y ? format(y) : '0'},
      },
    },
    plugins: {legend: {display: false}, tooltip: {displayColors: false, ...tooltip}},
  };
}

/** @type {(points: number, isLarge: boolean) => object} */
function lineStyle(points, isLarge) {
  const hasRoom = isLarge || points < 40;
  return {
    borderWidth: hasRoom ? 2 : 1, pointRadius: hasRoom ? 2.5 : 0,
    borderColor: color('--accent'), backgroundColor: color('--accent'),
  };
}

/** @param {Point} point */
function describePoint([, low, middle, high]) {
  return `${pointTime(middle)} (${pointTime(low)} to ${pointTime(high)})`;
}

/**
 * The runs in which a regression starts, the medians, and the two edges of the band.
 * @param {Point[]} points
 * @param {boolean} isLarge
 */
function historyLines(points, isLarge) {
  /** @type {(among: Point[], column: 1 | 2 | 3) => XY[]} */
  const line = (among, column) => among.map(point => ({x: point[0], y: point[column] / 1e12}));
  // A band needs some width to show.
  const edge = (/** @type {1 | 3} */ column) => points.length > 1 ? line(points, column) :
    line(points, column).flatMap(({x, y}) => [{x: x - 0.2, y}, {x: x + 0.2, y}]);
  const isBad = (/** @type {number} */ i) => points[i]?.[5] === 'regressed';
  const shade = (/** @type {number} */ i) => color(isBad(i) ? '--bad' : '--accent');
  const shades = points.map((_, i) => shade(i));
  const band = {borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: color('--accent') + '33'};
  return [
    {
      data: line(points.filter((_, i) => isBad(i) && !isBad(i - 1)), 2),
      showLine: false, pointStyle: 'triangle', pointRadius: 7, backgroundColor: color('--bad'),
    },
    {
      ...lineStyle(points.length, isLarge), data: line(points, 2),
      pointBackgroundColor: shades, pointBorderColor: shades,
      segment: {borderColor: (/** @type {{p1DataIndex: number}} */ segment) => shades[segment.p1DataIndex]},
    },
    {...band, data: edge(1)},
    {...band, data: edge(3), fill: '-1'},
  ];
}

/**
 * @param {Benchmark} benchmark
 * @param {Stamp[]} runs
 */
function historyChart({name, points}, runs, isLarge = false) {
  const timed = points.filter(point => point[4] > 0);
  const options = timelineOptions(runs, isLarge, time, {
    filter: (/** @type {TooltipItem} */ item) => item.datasetIndex === 1,
    callbacks: {
      title: (/** @type {TooltipItem[]} */ items) => items.map(({raw}) => fullLabel(runs[raw.x])),
      label: (/** @type {TooltipItem} */ item) => describePoint(timed[item.dataIndex]),
    },
  });
  const drawing = chart(`${name} over ${plural(timed.length, 'run')}`, isLarge ? 24 : 10,
      {type: 'line', data: {datasets: historyLines(timed, isLarge)}, options});
  return isLarge ? widened(drawing, runs.length) : drawing;
}

/**
 * One figure over time. A negative one was not recorded.
 * @template {Stamp} Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => number} amount
 * @param {(y: number) => string} format
 */
function trendChart(title, items, amount, format, isLarge = false) {
  const points = items.map((item, x) => ({x, y: amount(item)})).filter(({y}) => y >= 0);
  const options = timelineOptions(items, isLarge, format, {
    callbacks: {
      title: (/** @type {TooltipItem[]} */ shown) => shown.map(({raw}) => fullLabel(items[raw.x])),
      label: (/** @type {TooltipItem} */ {raw}) => format(raw.y),
    },
  });
  const datasets = [{...lineStyle(points.length, isLarge), data: points}];
  const drawing = chart(`${title}. A table follows.`, isLarge ? 18 : 9, {type: 'line', data: {datasets}, options});
  return element('div', {class: 'trend'}, element('h4', {}, title), isLarge ? widened(drawing, items.length) : drawing);
}

/** @param {Scaling} scaling */
function scalingChart({name, curves}, isLarge = false) {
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
      isLarge ? 28 : 15, {type: 'line', data: {datasets}, options});
}
