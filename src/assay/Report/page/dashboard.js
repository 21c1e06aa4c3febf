// Draws the data that Dashboard.cpp embeds. Text reaches the page only as text
// nodes, so no name, pipeline or program is ever read as markup.
'use strict';

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const findings = data.campaigns.flatMap(campaign => campaign.findings);

// Text

const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const digits = value => Number(value.toPrecision(3)).toLocaleString('en', {maximumFractionDigits: 6});
const count = value => Math.round(value).toLocaleString('en');
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
const share = (part, whole) => whole > 0 ? `${Math.floor(1000 * part / whole) / 10}%` : '–';
const runLabel = run => run.commit.slice(0, 8) || run.date.slice(0, 10);

function scaled(value, units) {
  if (value === null) return '–';
  const [factor, unit] = units.find(([least]) => value >= least) ?? units.at(-1);
  return digits(value / factor) + unit;
}
const time = seconds => scaled(seconds, [[1, ' s'], [1e-3, ' ms'], [1e-6, ' µs'], [1e-9, ' ns']]);
const bytes = n => scaled(n, [[2 ** 30, ' GiB'], [2 ** 20, ' MiB'], [2 ** 10, ' KiB'], [1, ' B']]);
const compact = n => scaled(n, [[1e9, 'G'], [1e6, 'M'], [1e3, 'k'], [1, '']]);

// Elements

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child !== null) node.append(child);
  return node;
}

const card = (title, ...children) =>
  element('div', {class: 'card'}, element('h3', {}, title), ...children);

/** Each column is [heading, cell for a row, class]. */
function table(columns, rows) {
  const line = (tag, text) => element('tr', {},
      columns.map(column => element(tag, {class: column[2] ?? ''}, text(column))));
  return element('div', {class: 'scroll', tabindex: 0}, element('table', {},
      element('thead', {}, line('th', column => column[0])),
      element('tbody', {}, rows.map(row => line('td', column => column[1](row))))));
}

function figures(pairs) {
  return element('dl', {class: 'figures'}, pairs.map(([name, value]) =>
    element('div', {}, element('dt', {}, name), element('dd', {}, value))));
}

/** Shows `items` a batch at a time, which keeps a long history quick to open. */
function batches(layout, items, size, render) {
  const list = element('div', {class: layout});
  const more = element('button', {type: 'button'});
  const showMore = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + size).map(render));
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${count(left)} left)`;
    more.hidden = left === 0;
    return list.children[shown];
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

const color = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const pending = [];

/** A chart can only be measured once it is in the page, so drawing waits. */
function chart(description, size, config) {
  const canvas = element('canvas', {role: 'img', 'aria-label': description});
  pending.push(() => new Chart(canvas, config));
  return element('div', {class: `chart ${size}`}, canvas);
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

/** Ticks at powers of ten, and at 2 and 5 times those where there is room. */
function logAxis(format) {
  return {
    type: 'logarithmic',
    ticks: {callback: format, maxRotation: 0},
    afterBuildTicks(axis) {
      const kept = axis.max / axis.min > 300 ? [1] : [1, 2, 5];
      const round = axis.ticks.filter(tick => kept.includes(Number(tick.value.toExponential(3).split('e')[0])));
      if (round.length > 1) axis.ticks = round;
    },
  };
}

function historyCard({name, points}, runs) {
  const series = column => points.map(point => ({x: point[0], y: point[column] / 1e12}));
  const regressed = points.filter(point => point[4]);
  const few = points.length < 40;
  const band = {borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: color('--accent') + '33'};
  const datasets = [
    {
      data: regressed.map(point => ({x: point[0], y: point[2] / 1e12})),
      showLine: false, pointStyle: 'triangle', pointRadius: 7, backgroundColor: color('--bad'),
    },
    {
      data: series(2), borderWidth: few ? 2 : 1, pointRadius: few ? 2.5 : 0,
      borderColor: color('--accent'), backgroundColor: color('--accent'),
    },
    {...band, data: series(1)},
    {...band, data: series(3), fill: '-1'},
  ];
  const describe = ([, low, middle, high, worse]) =>
    `${time(middle / 1e12)} (${time(low / 1e12)} to ${time(high / 1e12)})${worse ? ', regressed' : ''}`;
  const latest = describe(points.at(-1));
  const margin = runs.length === 1 ? 1 : 0;
  const options = {
    parsing: false,
    clip: 8,
    interaction: {mode: 'nearest', axis: 'x', intersect: false},
    scales: {
      x: {
        type: 'linear', min: -margin, max: runs.length - 1 + margin, grid: {display: false},
        ticks: {precision: 0, maxTicksLimit: 4, maxRotation: 0, callback: i => runs[i] ? runLabel(runs[i]) : ''},
      },
      y: {beginAtZero: true, grace: '10%', ticks: {maxTicksLimit: 5, callback: y => y ? time(y) : '0'}},
    },
    plugins: {
      legend: {display: false},
      tooltip: {
        displayColors: false,
        filter: item => item.datasetIndex === 1,
        callbacks: {
          title: items => items.map(({raw}) => `${runLabel(runs[raw.x])}, ${runs[raw.x].date}`),
          label: item => describe(points[item.dataIndex]),
        },
      },
    },
  };
  const title = name.replace(/(\/([a-z_]+:[\d.]+|[a-z]+_time))+$/, '');  // Google Benchmark's settings.
  return card(title, element('p', {class: points.at(-1)[4] ? 'bad' : 'muted'}, latest),
      chart(`${name} over ${plural(points.length, 'run')}, with ${plural(regressed.length, 'regression')}`,
            '', {type: 'line', data: {datasets}, options}));
}

function scalingCard({name, curves}) {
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
      legend: {position: 'bottom', labels: {boxWidth: 12}},
      tooltip: {callbacks: {title: () => '', label: ({raw}) => `size ${count(raw.x)}: ${time(raw.y)}`}},
    },
  };
  return card(name, chart(`Growth of ${name}. ${datasets.map(set => set.label).join('; ')}`,
                          'tall', {type: 'line', data: {datasets}, options}));
}

// Sections

function ratioTable(rows) {
  const speedup = ({speedup}) => element('strong', {class: speedup < 1 ? 'bad' : 'good'}, `${digits(speedup)}×`);
  return element('div', {class: 'card'}, table([
    ['Benchmark', row => row.subject, 'text'],
    ['Size', row => row.size === null ? '' : count(row.size)],
    ['As fast', speedup],
    ['Peer', row => row.peer, 'text'],
    ['Time', row => time(row.seconds)],
    ['Peer’s time', row => time(row.peerSeconds)],
    ['Ops a second', row => compact(row.opsPerSecond)],
    ['Peak memory', row => bytes(row.peakBytes)],
  ], rows));
}

function coverageList(coverage) {
  const ops = Object.entries(coverage).sort((a, b) => a[1] - b[1]);
  if (ops.length === 0) return null;
  const seen = ops.filter(([, uses]) => uses > 0).length;
  return element('details', {},
      element('summary', {}, `Op coverage: ${plural(seen, 'kind')} of op, rarest first`),
      table([['Op', op => op[0], 'text'], ['Count', op => count(op[1])]], ops));
}

function campaignCard(campaign) {
  return card(campaign.name,
      figures([
        ['Cases', count(campaign.cases)],
        ['Cases a second', campaign.seconds > 0 ? count(campaign.cases / campaign.seconds) : '–'],
        ['Compared', share(campaign.compared, campaign.cases)],
        ['Changed', share(campaign.changed, campaign.cases)],
        ['Mean ops', count(campaign.mean_ops)],
      ]),
      campaign.targets.length === 0 ? null : table([
        ['Target', target => target.name, 'text'],
        ['Cases', target => count(target.cases)],
        ['Compared', target => share(target.compared, target.cases)],
        ['Changed', target => share(target.changed, target.cases)],
        ['Findings', target => count(target.findings)],
        ['Pipeline', target => target.pipeline, 'text'],
      ], campaign.targets),
      coverageList(campaign.op_coverage));
}

function plantedCard({name, faults}) {
  const found = faults.filter(fault => fault.found).length;
  return card(`${name}: ${found} of ${faults.length} found`, table([
    ['Fault', fault => fault.name, 'text'],
    ['Outcome', fault => element('span', {class: fault.found ? 'good' : 'bad'}, fault.found ? 'found' : 'missed')],
    ['Time', fault => time(fault.seconds)],
    ['Reduced to', fault => fault.found ? plural(fault.ops, 'op') : '–'],
  ], faults));
}

function findingCard(finding) {
  const listing = (title, text, render = plain => plain) =>
    text ? [element('h3', {}, title), element('pre', {tabindex: 0}, render(text))] : null;
  const colorDiff = diff => diff.split('\n').map(line =>
    element('span', {class: {'+': 'good', '-': 'bad'}[line[0]] ?? ''}, line + '\n'));
  const facts = `${plural(finding.ops, 'op')}, seen ${plural(finding.count, 'time')}`;
  return element('details', {class: 'card'},
      element('summary', {},
          element('strong', {class: finding.known ? '' : 'bad'}, finding.kind),
          ` ${finding.pipeline} `,
          element('span', {class: 'muted'}, finding.known ? `${facts}, known` : facts)),
      element('p', {}, finding.reason),
      listing('Command', finding.command),
      listing(finding.file || 'Program', finding.ir),
      listing('What the pipeline did', finding.diff, colorDiff));
}

/** Each section shows those of its items whose `text` passes the filter. */
function listSections(machine) {
  const regressedNow = series => series.points.at(-1)[4] && series.points.at(-1)[0] === machine.runs.length - 1;
  const stack = render => items => batches('stack', items, 25, render);
  return [
    {
      id: 'ratios', title: 'Against peers', note: 'Medians of the latest run. Above 1× is faster than the peer.',
      items: machine.ratios, text: row => `${row.name} ${row.peer}`, render: ratioTable,
    },
    {
      id: 'history', title: 'Over commits',
      note: 'Median time, in a band between the quartiles. Triangles mark regressions.',
      items: [...machine.history].sort((a, b) => regressedNow(b) - regressedNow(a) ||
                                                 a.name.localeCompare(b.name, 'en', {numeric: true})),
      text: series => series.name,
      render: items => batches('grid', items, 9, series => historyCard(series, machine.runs)),
    },
    {
      id: 'scaling', title: 'Scaling', note: 'Time against size, with the exponent fitted to the largest sizes.',
      items: machine.scaling, text: ({name, curves}) => curves.map(curve => `${name}/${curve.variant}`).join(' '),
      render: items => batches('grid', items, 9, scalingCard),
    },
    {
      id: 'campaigns', title: 'Campaigns', note: 'Only a case that was compared says anything about a pass.',
      items: data.campaigns, render: stack(campaignCard),
      text: ({name, targets}) => [name, ...targets.map(target => `${target.name} ${target.pipeline}`)].join(' '),
    },
    {
      id: 'planted', title: 'Planted faults', note: 'Faults put in on purpose, to measure the fuzzer.',
      items: data.planted, render: stack(plantedCard),
      text: ({name, faults}) => [name, ...faults.map(fault => fault.name)].join(' '),
    },
    {
      id: 'findings', title: 'Findings', note: 'New ones first.',
      items: [...findings].sort((a, b) => a.known - b.known), render: stack(findingCard),
      text: finding => `${finding.kind} ${finding.pipeline} ${finding.reason} ${finding.file}`,
    },
  ];
}

function drawSections() {
  resetCharts();
  const machine = data.machines[byId('machine').selectedIndex] ?? {ratios: [], history: [], scaling: []};
  const words = byId('filter').value.toLowerCase().split(/\s+/).filter(Boolean);
  const sections = listSections(machine).map(section => ({
    ...section,
    items: section.items.filter(item => words.every(word => section.text(item).toLowerCase().includes(word))),
  })).filter(section => section.items.length > 0);
  byId('contents').replaceChildren(...sections.map(({id, title}) => element('a', {href: `#${id}`}, title)));
  byId('sections').replaceChildren(...sections.map(({id, title, note, items, render}) =>
    element('section', {id}, element('h2', {}, title), element('p', {class: 'muted'}, note), render(items))));
  byId('matches').textContent =
      words.length ? `${plural(sum(sections, section => section.items.length), 'result')}` : '';
  drawPending();
}

function listProblems() {
  const onMachines = data.machines.flatMap(machine => [
    ...machine.regressions.map(regression => `Worse: ${regression}`),
    ...machine.scaling.flatMap(({name, curves}) => curves
        .filter(curve => curve.superlinear && !curve.isPeer)
        .map(curve => `Superlinear: ${name}/${curve.variant} grows as n^${curve.exponent.toFixed(2)}`)),
  ].map(problem => data.machines.length > 1 ? `${problem}, on ${machine.name}` : problem));
  return [
    ...findings.filter(finding => !finding.known).map(({kind, pipeline}) => `New finding: ${kind} in ${pipeline}`),
    ...onMachines,
    ...data.campaigns.filter(campaign => campaign.compared === 0).map(({name}) => `Nothing compared: ${name}`),
    ...data.planted.flatMap(({faults}) => faults).filter(fault => !fault.found)
        .map(fault => `Planted fault missed: ${fault.name}`),
    ...data.skipped.map(file => `Skipped: ${file}`),
  ];
}

function drawStatus() {
  const problems = listProblems();
  const facts = data.machines.map(({name, runs}) =>
    `${plural(runs.length, 'run')} on ${name}; the latest is ${runLabel(runs.at(-1))}, ${runs.at(-1).date}.`);
  if (data.campaigns.length > 0) {
    facts.push(`${plural(sum(data.campaigns, campaign => campaign.cases), 'case')} fuzzed, with ` +
               `${plural(findings.filter(finding => finding.known).length, 'known finding')}.`);
  }
  const empty = facts.length + data.planted.length === 0;
  if (empty) facts.push('Add a run with “assay record”, or a campaign with “assay fuzz --out”.');
  const [headline, mood] = problems.length > 0 ? [plural(problems.length, 'problem'), 'bad'] :
      empty ? ['No results yet', ''] : ['Nothing is wrong', 'good'];
  byId('status').append(element('div', {},
      element('h2', {class: mood}, headline),
      problems.length > 0 ? element('ul', {}, problems.map(problem => element('li', {}, problem))) : null,
      facts.map(fact => element('p', {class: 'muted'}, fact))));
  byId('controls').hidden = empty;
}

byId('machine').append(...data.machines.map(machine => element('option', {}, machine.name)));
byId('machine').parentElement.hidden = data.machines.length < 2;
byId('machine').addEventListener('change', drawSections);
byId('filter').addEventListener('input', drawSections);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawSections);
drawStatus();
drawSections();
