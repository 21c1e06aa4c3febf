// The top of the page: what is wrong, and what was not checked.
'use strict';

/** @type {(kind: string, subject: Content, detail?: string) => HTMLElement} */
const statusLine = (kind, subject, detail = '') => element('li', {}, `${kind}: `, subject, span('muted', ` ${detail}`));
const activeMachines = () => data.machines.filter(machine => !machine.isRetired);
/** @param {Machine} machine */
const onMachine = machine => data.machines.length > 1 ? `on ${machine.name}` : '';
/** @type {(machine: Machine, ...verdicts: Verdict[]) => Benchmark[]} */
const withVerdict = (machine, ...verdicts) => byUrgency(machine.benchmarks.filter(b => verdicts.includes(b.verdict)));

/** @param {Machine} machine */
function benchmarkProblems(machine) {
  const worse = withVerdict(machine, 'regressed', 'failed').map(benchmark => statusLine(
      benchmark.verdict === 'failed' ? 'Failed' : 'Regressed',
      [benchmarkLink(benchmark, machine), ' ', element('strong', {}, describeVerdict(benchmark, machine.runs))],
      onMachine(machine)));
  const superlinear = machine.scaling.flatMap(({name, curves}) =>
    curves.filter(curve => curve.superlinear && !curve.isPeer).map(({variant, exponent}) => statusLine(
        'Superlinear', link(variant ? `${name}/${variant}` : name, {scaling: name, machine: machine.name}),
        `grows as n^${exponent.toFixed(2)} ${onMachine(machine)}`)));
  return [...worse, ...superlinear];
}

/**
 * A score is a problem once it is under its best on as many faults, by three
 * times what two samples differ by chance.
 * @param {Score} score
 */
function scoreProblems({name, points}) {
  const now = last(points);
  const best = points.filter(point => point.total === now.total).reduce((a, b) => b.found >= a.found ? b : a);
  const rate = (best.found + now.found) / (2 * now.total);
  const chance = Math.sqrt(2 * now.total * rate * (1 - rate));
  return best.found - now.found <= 3 * chance ? [] : [statusLine('Score fell', link(name, {score: name}),
      `${describeScore(now)}, from ${count(best.found)} at ${shortLabel(best)}`)];
}

/** @returns {StatusGroup[]} */
function listProblems() {
  const missed = data.planted.flatMap(({faults}) => faults).filter(fault => !fault.found);
  return [
    ['new findings', data.causes.filter(cause => cause.state === 'new').map(cause =>
      statusLine('New finding', link(causeTitle(cause), {finding: cause.id}), cause.seen?.reason))],
    [null, [...activeMachines().flatMap(benchmarkProblems), ...data.scores.flatMap(scoreProblems)]],
    ['missed faults', missed.map(({name}) =>
      statusLine('Planted fault missed', link(name, {filter: name, section: 'scores'})))],
    ['skipped files', data.skipped.map(file => statusLine('Skipped', file))],
  ];
}

/**
 * Benchmarks that were not compared for one reason share a line.
 * @param {Machine} machine
 */
function benchmarkDoubts(machine) {
  const doubts = withVerdict(machine, 'unsure', 'missing').map(benchmark => statusLine(
      'Not checked', benchmarkLink(benchmark, machine), `${benchmark.description} ${onMachine(machine)}`));
  const others = withVerdict(machine, 'not compared');
  const isFirstTime = (/** @type {Benchmark} */ {points}) => points.filter(point => point[4] > 0).length === 1;
  /** @type {(group: Benchmark[], why: string) => HTMLElement[]} */
  const line = (group, why) => group.length === 0 ? [] : [statusLine('Not checked',
      link(plural(group.length, 'benchmark'), {filter: 'unchecked', machine: machine.name, section: 'history'}),
      `${why} ${onMachine(machine)}`)];
  return [
    ...line(others.filter(isFirstTime), 'with no earlier run to compare with'),
    ...line(others.filter(benchmark => !isFirstTime(benchmark)), 'with too few repetitions to tell a slowdown'),
    ...doubts,
  ];
}

/** @returns {StatusGroup[]} */
function listDoubts() {
  const campaigns = data.subjects.filter(subject => !subject.isRetired).flatMap(({name, latest}) =>
    latest.filter(campaign => campaign.warnings.length > 0).map(campaign =>
      statusLine('Not checked', link(name, {subject: name}), describeDoubts(campaign))));
  return [['campaigns not checked', campaigns], ['benchmarks not checked', activeMachines().flatMap(benchmarkDoubts)]];
}

/**
 * Each kind is cut short by itself, so that none hides another.
 * @param {StatusGroup} group
 */
function drawGroup([name, lines]) {
  const mostShown = 6;
  if (lines.length === 0) return [];
  if (name === null || lines.length <= mostShown + 1) return [element('ul', {}, lines)];
  const rest = lines.slice(mostShown);
  return [
    element('ul', {}, lines.slice(0, mostShown)),
    folded(name, `${count(rest.length)} more ${name}`, () => element('ul', {}, rest)),
  ];
}

function listHeadlines() {
  /** @type {Figure[]} */
  const list = [];
  const [machine] = data.machines;
  const pairs = atLargestSizes(machine?.ratios ?? []);
  const campaigns = data.subjects.flatMap(subject => subject.campaigns);
  const inState = (/** @type {string} */ state) => count(data.causes.filter(cause => cause.state === state).length);
  if (campaigns.length > 0) {
    list.push(['Cases compared', count(sum(campaigns, campaign => campaign.compared))],
        ['Known findings', inState('known')], ['Fixed findings', inState('fixed')]);
  }
  for (const {name, points} of data.scores) list.push([`Score: ${name}`, describeScore(last(points))]);
  const planted = data.planted.flatMap(({faults}) => faults);
  if (planted.length > 0 && !data.scores.some(({name}) => name === 'planted')) {
    list.push(['Planted faults found', score(planted, fault => fault.found)]);
  }
  if (machine) list.push(['Benchmarks', count(machine.benchmarks.filter(({points}) => last(points)[4] > 0).length)]);
  if (pairs.length > 0) list.push(['Ahead of peers', score(pairs, row => row.speedup > 1)]);
  return list;
}

/** Where the results come from, and how old they are. */
function listSources() {
  const campaigns = data.subjects.flatMap(subject => subject.campaigns);
  const machines = data.machines.map(machine => {
    const {name, runs, isRetired} = machine;
    const left = plural(withVerdict(machine, 'regressed', 'failed').length, 'regression');
    return `${plural(runs.length, 'run')} on ${name}. Latest: ${fullLabel(last(runs))}.` +
        (isRetired ? ` It has fallen behind, so its results (${left}) are not counted above.` : '');
  });
  return campaigns.length === 0 ? machines :
    [`${plural(campaigns.length, 'campaign')}. Latest: ${fullLabel(last(data.subjects[0].campaigns))}.`, ...machines];
}

/** @type {(problems: number, doubts: number, isEmpty: boolean) => HTMLElement} */
function verdictHeading(problems, doubts, isEmpty) {
  if (problems > 0) return element('h2', {class: 'bad'}, plural(problems, 'problem'));
  if (doubts > 0) return element('h2', {class: 'warn'}, 'Not everything was checked');
  return isEmpty ? element('h2', {}, 'No results yet') : element('h2', {class: 'good'}, 'Nothing is wrong');
}

function statusPanel() {
  const [problems, doubts] = [listProblems(), listDoubts()];
  const size = (/** @type {StatusGroup[]} */ groups) => sum(groups, group => group[1].length);
  const headlines = listHeadlines();
  const isEmpty = headlines.length === 0;
  const notes = isEmpty ? ['Add a run with “assay record”, or a campaign with “assay fuzz”.'] : listSources();
  return element('div', {},
      verdictHeading(size(problems), size(doubts), isEmpty),
      [...problems, ...doubts].flatMap(drawGroup),
      isEmpty ? null : figures(headlines),
      notes.map(note => element('p', {class: 'muted'}, note)));
}
