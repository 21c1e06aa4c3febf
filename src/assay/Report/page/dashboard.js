// Lays out the data that Dashboard.cpp embeds, which types.d.ts describes, as
// the address asks.
'use strict';

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
const filterInput = /** @type {HTMLInputElement} */ (byId('filter'));
const machineChoice = /** @type {HTMLSelectElement} */ (byId('machine'));
/** @type {Data} */
const data = JSON.parse(byId('data').textContent ?? '');

// Sections

/**
 * A section of those `items` that pass the filter. The name of a state is looked
 * for only in an item's `states`, if it has any, and other words in its `text`.
 * @template Item
 * @param {{id: string, title: string, note: string, items: Item[], text: (item: Item) => string,
 *          states?: (item: Item) => string[], render: (items: Item[]) => Content}} section
 */
function section({id, title, note, items, text, states, render}) {
  const words = setting('filter').toLowerCase().split(/\s+/).filter(Boolean);
  const stateWords = [...Object.keys(causeStates), 'regressed'];
  const shown = items.filter(item => words.every(word =>
    states && stateWords.includes(word) ? states(item).includes(word) : text(item).toLowerCase().includes(word)));
  const draw = () => element('section', {id, tabindex: '-1'},
      element('h2', {}, title), element('p', {class: 'muted'}, note), render(shown));
  return {id, title, size: shown.length, draw};
}

function fuzzingSections() {
  return [
    section({
      id: 'findings', title: 'Findings', note: 'Each cause once, over all campaigns. New ones first.',
      items: byState(data.causes),
      states: ({state, hasReturned}) => hasReturned && state !== 'fixed' ? [state, 'regressed'] : [state],
      text: ({name, seen}) => [name, seen?.kind, seen?.pipeline, seen?.pattern, seen?.reason, seen?.program,
        seen?.diff].join(' '),
      render: items => batches({key: 'findings', layout: 'stack', size: 25}, items, causeCard),
    }),
    section({
      id: 'campaigns', title: 'Campaigns',
      note: 'A case is judged if the pass fired on it, and it was compared. Only those say anything about the pass.',
      items: data.subjects, states: () => [],
      text: ({name, latest}) => [name, ...latest.flatMap(campaign => [
        campaign.name, campaign.warnings.length > 0 ? 'unchecked' : '', ...Object.keys(campaign.op_coverage),
        ...campaign.targets.map(target => target.pipeline), ...campaign.patterns.map(pattern => pattern.name),
      ])].join(' '),
      render: items => batches({key: 'campaigns', layout: 'stack', size: 10}, items, item => subjectCard(item)),
    }),
    section({
      id: 'scores', title: 'Scores', note: 'Faults put in on purpose, to measure the fuzzer and the tests.',
      items: [...data.scores, ...data.planted], states: () => [],
      text: item => [item.name, ...'faults' in item ? item.faults.map(fault => fault.name) : []].join(' '),
      render: items =>
        element('div', {class: 'grid'}, items.map(item => 'faults' in item ? plantedCard(item) : scoreCard(item))),
    }),
  ];
}

/** @param {Machine} machine */
function benchmarkSections(machine) {
  const {benchmarks, runs, ratios, scaling} = machine;
  /** @param {Benchmark} benchmark */
  const text = ({name, verdict}) =>
    `${name} ${verdict} ${['unsure', 'missing', 'not compared'].includes(verdict) ? 'unchecked' : ''}`;
  const hasTwoCommits = runs.some(run => commitKey(run) !== commitKey(runs[0]));
  return [
    section({
      id: 'history', title: 'Over commits',
      note: 'Median time between its quartiles, corrected for the machine’s speed where that was measured, ' +
            'and red while regressed. A name opens its chart large.',
      items: byUrgency(benchmarks), text,
      render: items => batches({key: 'history', layout: 'grid', size: 9}, items, item => benchmarkCard(item, machine)),
    }),
    section({
      id: 'comparison', title: 'Two commits', note: '“assay compare” prints this table as Markdown.',
      items: hasTwoCommits ? benchmarks.filter(({verdict}) => verdict !== 'peer') : [], text,
      render: items => comparisonCard(items, machine),
    }),
    section({
      id: 'ratios', title: 'Against peers',
      note: 'Times as fast as the peer: medians of the latest run, at the largest size that both ran.',
      items: ratios, text: row => `${row.name} ${row.peer}`, render: ratioCard,
    }),
    section({
      id: 'scaling', title: 'Scaling', note: 'Time against size, with the exponent fitted to the largest sizes.',
      items: scaling, text: ({name, curves}) => curves.map(curve => `${name}/${curve.variant}`).join(' '),
      render: items => batches({key: 'curves', layout: 'grid', size: 9}, items, item => scalingCard(item, machine)),
    }),
  ];
}

/** @param {{id: string, title: string}} section */
function sectionLink({id, title}) {
  const anchor = link(title, {section: id});
  anchor.addEventListener('click', event => {
    event.preventDefault();
    remember({section: id}, true);
    showChosenPart();
  });
  return anchor;
}

/** @param {Machine | undefined} machine */
function drawOverview(machine) {
  const sections = [...fuzzingSections(), ...machine ? benchmarkSections(machine) : []].filter(({size}) => size > 0);
  const results = sum(sections.filter(({id}) => id !== 'comparison'), ({size}) => size);
  byId('status').replaceChildren(statusPanel());
  byId('contents').replaceChildren(...sections.map(sectionLink));
  byId('sections').replaceChildren(...sections.map(({draw}) => draw()));
  byId('matches').textContent = setting('filter').trim() && plural(results, 'result');
  byId('controls').hidden = sections.length === 0 && !setting('filter');
}

// One thing alone

/**
 * The one thing that the address names, or null if it names none.
 * @param {Machine | undefined} machine
 */
function singleView(machine) {
  /** @type {<T>(key: string, items: T[], nameOf: (item: T) => string, render: (item: T) => Node) => Node | null} */
  const view = (key, items, nameOf, render) => {
    const item = items.find(candidate => nameOf(candidate) === setting(key));
    if (!setting(key)) return null;
    return item ? render(item) : card(`This page has no ${key} “${setting(key)}”`);
  };
  const named = (/** @type {{name: string}} */ item) => item.name;
  const own = /** @type {Machine} */ (machine);
  return view('finding', data.causes, cause => cause.id, causeView) ??
      view('subject', data.subjects, named, subject => subjectCard(subject, true)) ??
      view('score', data.scores, named, item => scoreCard(item, true)) ??
      view('benchmark', machine?.benchmarks ?? [], named, benchmark => benchmarkView(benchmark, own)) ??
      view('scaling', machine?.scaling ?? [], named, scaling => scalingCard(scaling, own, true));
}

/** @param {Node} view */
function drawSingle(view) {
  byId('contents').replaceChildren(link('← All results', {}));
  byId('sections').replaceChildren(element('section', {id: 'single', tabindex: '-1'}, view));
  byId('status').replaceChildren();
  byId('controls').hidden = true;
}

// The whole page

function draw() {
  const focused = document.activeElement?.id;
  const machine = data.machines.find(({name}) => name === setting('machine')) ?? data.machines[0];
  if (filterInput.value !== setting('filter')) filterInput.value = setting('filter');
  machineChoice.value = machine?.name;
  resetCharts();
  const single = singleView(machine);
  if (single) drawSingle(single);
  else drawOverview(machine);
  drawPending();
  if (focused) document.getElementById(focused)?.focus({preventScroll: true});
}

/**
 * Changes some settings, and draws the page for them.
 * @param {Place} changes
 */
function change(changes, isStep = true) {
  remember({section: '', ...changes}, isStep);
  draw();
}

function showChosenPart() {
  const single = document.getElementById('single');
  const part = single ?? document.getElementById(setting('section'));
  part?.focus({preventScroll: true});
  if (single) scrollTo(0, 0);
  else part?.scrollIntoView();
}

function followAddress() {
  draw();
  showChosenPart();
}

machineChoice.append(...data.machines.map(({name, isRetired}) => new Option(isRetired ? `${name} (old)` : name, name)));
byId('machines').hidden = data.machines.length < 2;
machineChoice.addEventListener('change', () => change({machine: machineChoice.value, from: '', to: ''}));
// Back undoes a whole filter, not each letter of it.
filterInput.addEventListener('input', () => change({filter: filterInput.value}, !setting('filter')));
addEventListener('hashchange', followAddress);
for (const query of ['(prefers-color-scheme: dark)', '(min-width: 640px)']) {
  matchMedia(query).addEventListener('change', draw);
}
followAddress();
