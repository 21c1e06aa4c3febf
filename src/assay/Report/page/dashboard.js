// Lays out the data that Dashboard.cpp embeds, which types.d.ts describes.
'use strict';

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
const filterInput = /** @type {HTMLInputElement} */ (byId('filter'));
const machineChoice = /** @type {HTMLSelectElement} */ (byId('machine'));
/** @type {Data} */
const data = JSON.parse(byId('data').textContent ?? '');
const findings = data.campaigns.flatMap(campaign => campaign.findings);
const plantedFaults = data.planted.flatMap(({faults}) => faults);

// Cards

/**
 * Each subject beside each of its peers, at the largest size that they share.
 * @param {Ratio[]} rows By ascending size.
 */
function atLargestSizes(rows) {
  return [...new Map(rows.map(row => [`${row.subject}/${row.peer}`, row])).values()];
}

/** @param {Ratio[]} rows */
function ratioCard(rows) {
  const bars = atLargestSizes(rows).sort((a, b) => b.speedup - a.speedup);
  return element('div', {class: 'card'}, ratioChart(bars), folded('Every size, with times and memory', table(rows, [
    ['Benchmark', row => row.subject, 'text'],
    ['Size', row => row.size === null ? '' : count(row.size)],
    ['As fast', ({speedup}) => element('strong', {class: speedup < 1 ? 'bad' : ''}, `${digits(speedup)}×`)],
    ['Peer', row => row.peer, 'text'],
    ['Time', row => time(row.seconds)],
    ['Peer’s time', row => time(row.peerSeconds)],
    ['Ops a second', row => compact(row.opsPerSecond)],
    ['Peak memory', row => bytes(row.peakBytes)],
  ])));
}

/**
 * @param {Series} series
 * @param {Run[]} runs
 */
function historyCard(series, runs) {
  const {name, points, opsPerSecond, peakBytes} = series;
  const rates = [opsPerSecond && `${compact(opsPerSecond)} ops/s`, peakBytes && `peak ${bytes(peakBytes)}`];
  return card(plainName(name),
      element('p', {class: 'facts'},
          element('span', {class: last(points)[4] ? 'bad' : ''}, describePoint(last(points))),
          element('span', {class: 'muted'}, rates.filter(Boolean).join(', '))),
      historyChart(series, runs));
}

/** @param {Campaign} campaign */
function campaignCard(campaign) {
  const ops = Object.entries(campaign.op_coverage).sort((a, b) => a[1] - b[1]);
  return card(campaign.name,
      figures([
        ['Cases', count(campaign.cases)],
        ['Cases a second', campaign.seconds > 0 ? count(campaign.cases / campaign.seconds) : '–'],
        ['Compared', share(campaign.compared, campaign.cases)],
        ['Changed', share(campaign.changed, campaign.cases)],
        ['Mean ops', count(campaign.mean_ops)],
        ['Kinds of op', ops.length > 0 ? count(ops.filter(([, uses]) => uses > 0).length) : '–'],
      ]),
      campaign.targets.length === 0 ? null : table(campaign.targets, [
        ['Target', target => target.name, 'text'],
        ['Cases', target => count(target.cases)],
        ['Compared', target => share(target.compared, target.cases)],
        ['Changed', target => share(target.changed, target.cases)],
        ['Findings', target => count(target.findings)],
        ['Pipeline', target => target.pipeline, 'text'],
      ]),
      ops.length === 0 ? null : folded('Op coverage, rarest first',
          table(ops, [['Op', op => op[0], 'text'], ['Count', op => count(op[1])]])));
}

/** @param {Planted} planted */
function plantedCard({name, faults}) {
  const found = faults.filter(fault => fault.found);
  const hardestFirst = [...faults].sort((a, b) => Number(a.found) - Number(b.found) || b.seconds - a.seconds);
  /** @type {Figure[]} */
  const effort = found.length === 0 ? [] : [
    ['Median time', time(median(found.map(fault => fault.seconds)))],
    ['Longest', time(Math.max(...found.map(fault => fault.seconds)))],
    ['Median size', plural(median(found.map(fault => fault.ops)), 'op')],
  ];
  return card(name,
      figures([['Found', score(faults, fault => fault.found), found.length < faults.length ? 'bad' : ''], ...effort]),
      folded('Each fault, hardest first', table(hardestFirst, [
        ['Fault', fault => fault.name, 'text'],
        ['Outcome', fault => element('span', {class: fault.found ? 'good' : 'bad'}, fault.found ? 'found' : 'missed')],
        ['Time', fault => fault.seconds > 0 ? time(fault.seconds) : '–'],
        ['Reduced to', fault => fault.found ? plural(fault.ops, 'op') : '–'],
      ])));
}

/** @param {string} diff */
function colorDiff(diff) {
  return diff.split('\n').map(line =>
    element('span', {class: line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : ''}, line + '\n'));
}

/** @param {Finding} finding */
function findingCard(finding) {
  /** @type {(title: string, text: string, content?: Content) => Content} */
  const listing = (title, text, content = text) =>
    text ? [element('h3', {}, title), element('pre', {tabindex: '0'}, content)] : null;
  const facts = `${plural(finding.ops, 'op')}, seen ${plural(finding.count, 'time')}`;
  return element('details', {class: 'card'},
      element('summary', {},
          element('strong', {class: finding.known ? '' : 'bad'}, finding.kind),
          ` ${finding.pipeline} `,
          element('span', {class: 'muted'}, finding.known ? `${facts}, known` : facts)),
      element('p', {}, finding.reason),
      listing('Command, from the campaign’s folder', finding.command),
      listing(finding.file || 'Program', finding.ir),
      listing('What the pipeline did', finding.diff, colorDiff(finding.diff)));
}

// Sections

/**
 * A section of those `items` whose `text` passes the filter.
 * @template Item
 * @param {{id: string, title: string, note: string, items: Item[],
 *          text: (item: Item) => string, render: (items: Item[]) => Content}} section
 */
function section({id, title, note, items, text, render}) {
  const words = filterInput.value.toLowerCase().split(/\s+/);
  const shown = items.filter(item => words.every(word => text(item).toLowerCase().includes(word)));
  const draw = () =>
    element('section', {id}, element('h2', {}, title), element('p', {class: 'muted'}, note), render(shown));
  return {id, title, size: shown.length, draw};
}

/** @param {Machine} machine */
function benchmarkSections({runs, regressions, ratios, history, scaling}) {
  const worse = new Set(regressions.map(({name}) => name));
  const rank = (/** @type {Series} */ series) => worse.has(series.name) ? 0 : series.isPeer ? 2 : 1;
  return [
    section({
      id: 'ratios', title: 'Against peers',
      note: 'Times as fast as the peer: medians of the latest run, at the largest size that both ran.',
      items: ratios, text: row => `${row.name} ${row.peer}`, render: ratioCard,
    }),
    section({
      id: 'history', title: 'Over commits',
      note: 'Median time in a band between the quartiles, corrected for the machine’s speed where the run ' +
            'has calibrated times. Triangles mark regressions.',
      items: [...history].sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en', {numeric: true})),
      text: series => series.name,
      render: items => batches('grid', items, 9, series => historyCard(series, runs)),
    }),
    section({
      id: 'scaling', title: 'Scaling', note: 'Time against size, with the exponent fitted to the largest sizes.',
      items: scaling, text: ({name, curves}) => curves.map(curve => `${name}/${curve.variant}`).join(' '),
      render: items => batches('grid', items, 9, item => card(item.name, scalingChart(item))),
    }),
  ];
}

function fuzzingSections() {
  return [
    section({
      id: 'campaigns', title: 'Campaigns', note: 'Only a case that was compared says anything about a pass.',
      items: data.campaigns, render: items => batches('stack', items, 10, campaignCard),
      text: ({name, targets}) => [name, ...targets.map(target => `${target.name} ${target.pipeline}`)].join(' '),
    }),
    section({
      id: 'planted', title: 'Planted faults', note: 'Faults put in on purpose, to measure the fuzzer.',
      items: data.planted, render: items => batches('stack', items, 10, plantedCard),
      text: ({name, faults}) => [name, ...faults.map(fault => fault.name)].join(' '),
    }),
    section({
      id: 'findings', title: 'Findings', note: 'New ones first.',
      items: [...findings].sort((a, b) => Number(a.known) - Number(b.known)),
      render: items => batches('stack', items, 25, findingCard),
      text: finding => `${finding.kind} ${finding.pipeline} ${finding.reason} ${finding.file}`,
    }),
  ];
}

function drawSections() {
  resetCharts();
  const machine = data.machines[machineChoice.selectedIndex];
  const sections = [...machine ? benchmarkSections(machine) : [], ...fuzzingSections()].filter(({size}) => size > 0);
  byId('contents').replaceChildren(...sections.map(({id, title}) => element('a', {href: `#${id}`}, title)));
  byId('sections').replaceChildren(...sections.map(({draw}) => draw()));
  byId('matches').textContent = filterInput.value.trim() && plural(sum(sections, ({size}) => size), 'result');
  drawPending();
}

// Status

/**
 * A line of the status. Its subject is a link to what the page has on it.
 * @param {string} kind
 * @param {string} subject
 * @param {{id: string, filter: string, detail?: string, machine?: number}} where
 */
function problem(kind, subject, {id, filter, detail = '', machine}) {
  const link = element('a', {href: `#${id}`}, subject);
  link.addEventListener('click', () => {
    filterInput.value = filter;
    machineChoice.selectedIndex = machine ?? machineChoice.selectedIndex;
    drawSections();
  });
  const place = machine !== undefined && data.machines.length > 1 ? `, on ${data.machines[machine].name}` : '';
  return element('li', {}, `${kind}: `, link, element('span', {class: 'muted'}, ` ${detail}${place}`));
}

function listProblems() {
  const onMachines = data.machines.flatMap(({regressions, scaling}, machine) => [
    ...regressions.map(({name, description}) =>
      problem('Worse', plainName(name), {id: 'history', filter: plainName(name), detail: description, machine})),
    ...scaling.flatMap(({name, curves}) => curves.filter(curve => curve.superlinear && !curve.isPeer).map(curve =>
      problem('Superlinear', `${name}/${curve.variant}`,
          {id: 'scaling', filter: `${name}/`, detail: `grows as n^${curve.exponent.toFixed(2)}`, machine}))),
  ]);
  return [
    ...findings.filter(finding => !finding.known).map(({kind, pipeline, file, reason}) =>
      problem('New finding', `${kind} in ${pipeline}`, {id: 'findings', filter: file, detail: reason})),
    ...onMachines,
    ...data.campaigns.filter(campaign => campaign.compared === 0).map(({name}) =>
      problem('Nothing compared', name, {id: 'campaigns', filter: name})),
    ...plantedFaults.filter(fault => !fault.found).map(({name}) =>
      problem('Planted fault missed', name, {id: 'planted', filter: name})),
    ...data.skipped.map(file => element('li', {}, `Skipped: ${file}`)),
  ];
}

function listHeadlines() {
  /** @type {Figure[]} */
  const list = [];
  const pairs = atLargestSizes(data.machines[0]?.ratios ?? []);
  if (data.machines.length > 0) list.push(['Benchmarks', count(data.machines[0].history.length)]);
  if (pairs.length > 0) list.push(['Ahead of peers', score(pairs, row => row.speedup > 1)]);
  if (data.campaigns.length > 0) {
    const cases = sum(data.campaigns, campaign => campaign.cases);
    list.push(['Cases fuzzed', count(cases)],
        ['Compared', share(sum(data.campaigns, campaign => campaign.compared), cases)],
        ['Known findings', count(findings.filter(finding => finding.known).length)]);
  }
  if (plantedFaults.length > 0) list.push(['Planted faults found', score(plantedFaults, fault => fault.found)]);
  return list;
}

function drawStatus() {
  const mostShown = 6;
  const problems = listProblems();
  const headlines = listHeadlines();
  const empty = headlines.length === 0;
  const facts = empty ? ['Add a run with “assay record”, or a campaign with “assay fuzz --out”.'] :
    data.machines.map(({name, runs}) => `${plural(runs.length, 'run')} on ${name}. Latest: ${runTitle(last(runs))}.`);
  const [verdict, mood] = problems.length > 0 ? [plural(problems.length, 'problem'), 'bad'] :
    empty ? ['No results yet', ''] : ['Nothing is wrong', 'good'];
  const rest = problems.splice(mostShown);
  byId('status').append(element('div', {},
      element('h2', {class: mood}, verdict),
      problems.length > 0 ? element('ul', {}, problems) : null,
      rest.length > 0 ? folded(`${count(rest.length)} more`, element('ul', {}, rest)) : null,
      empty ? null : figures(headlines),
      facts.map(fact => element('p', {class: 'muted'}, fact))));
  byId('controls').hidden = empty;
}

machineChoice.append(...data.machines.map(machine => element('option', {}, machine.name)));
byId('machines').hidden = data.machines.length < 2;
machineChoice.addEventListener('change', drawSections);
filterInput.addEventListener('input', drawSections);
for (const query of ['(prefers-color-scheme: dark)', '(min-width: 640px)']) {
  matchMedia(query).addEventListener('change', drawSections);
}
drawStatus();
drawSections();
