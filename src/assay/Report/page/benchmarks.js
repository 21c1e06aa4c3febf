// Benchmarks: against their peers, over commits and over sizes.
'use strict';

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
  return element('div', {class: 'card'}, ratioChart(bars), folded('sizes', 'Every size', () => table(rows, [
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

/** @type {Partial<Record<Verdict, string>>} */
const verdictStyles = {regressed: 'bad', failed: 'bad', unsure: 'warn', missing: 'warn'};

/**
 * The gate's verdict in a few words, or nothing if all is well.
 * @param {Benchmark} benchmark
 * @param {Stamp[]} runs
 */
function describeVerdict({verdict, description, change, since, isGradual}, runs) {
  if (verdict === 'ok' || verdict === 'peer') return '';
  if (verdict === 'accepted') return 'accepted as the new baseline';
  if (verdict === 'not compared') return `not compared: ${description}`;
  if (verdict !== 'regressed' || since === null) return description;
  return `${percent(change)} since ${shortLabel(runs[since])}${isGradual ? ', gradually' : ''}`;
}

/**
 * The latest time, if the latest run has one, and the verdict.
 * @param {Benchmark} benchmark
 * @param {Stamp[]} runs
 */
function benchmarkFacts(benchmark, runs) {
  const {points, verdict, opsPerSecond, peakBytes} = benchmark;
  const rates = [opsPerSecond && `${compact(opsPerSecond)} ops/s`, peakBytes && `peak ${bytes(peakBytes)}`];
  return element('p', {class: 'facts'},
      span('', last(points)[4] > 0 ? describePoint(last(points)) : 'No time in the latest run'),
      span(verdictStyles[verdict] ?? 'muted', describeVerdict(benchmark, runs) || rates.filter(Boolean).join(', ')));
}

/** @type {(benchmark: Benchmark, machine: Machine) => HTMLElement} */
const benchmarkLink = ({name}, machine) => link(plainName(name), {benchmark: name, machine: machine.name});

/** @type {(benchmark: Benchmark, machine: Machine) => HTMLElement} */
const benchmarkCard = (benchmark, machine) => card(benchmarkLink(benchmark, machine),
    benchmarkFacts(benchmark, machine.runs), historyChart(benchmark, machine.runs));

/**
 * What to do about a regression: see what else changed with it, or accept it.
 * @param {Benchmark} benchmark
 * @param {Machine} machine
 */
function benchmarkAdvice({name, verdict, description, since, isGradual}, machine) {
  if (since === null) return [];
  const [from, to] = [machine.runs[since - 1], isGradual ? last(machine.runs) : machine.runs[since]].map(commitKey);
  const quoted = `'${name.split('\'').join('\'\\\'\'')}'`;
  return [
    element('p', {}, verdict === 'regressed' ? `The gate: ${description}. ` : null,
        link(`Compare ${from} with ${to}`, {machine: machine.name, from, to, section: 'comparison'})),
    element('h4', {}, 'If that is meant, accept it'),
    copyable(`assay accept ${quoted} --history HISTORY`),
  ];
}

/**
 * One benchmark, large, with every run as text.
 * @param {Benchmark} benchmark
 * @param {Machine} machine
 */
function benchmarkView(benchmark, machine) {
  const {runs} = machine;
  return card(`${plainName(benchmark.name)}, on ${machine.name}`,
      benchmarkFacts(benchmark, runs), historyChart(benchmark, runs, true), benchmarkAdvice(benchmark, machine),
      element('h4', {}, 'Each run, latest first'),
      table([...benchmark.points].reverse(), [
        ['Commit', point => runs[point[0]].commit, 'text'],
        ['Median', point => point[4] > 0 ? pointTime(point[2]) : '–'],
        ['Verdict', point => span(verdictStyles[point[5]] ?? '', point[5]), 'text'],
        ['Quartiles', point => point[4] > 0 ? `${pointTime(point[1])} to ${pointTime(point[3])}` : '–'],
        ['Repetitions', point => count(point[4])],
        ['Measured', point => fullLabel({commit: '', date: runs[point[0]].date}), 'text'],
      ]));
}

/**
 * The worst first, and what needs no look last.
 * @param {Benchmark[]} benchmarks
 */
function byUrgency(benchmarks) {
  /** @type {Partial<Record<Verdict, number>>} */
  const ranks = {failed: -4, regressed: -3, unsure: -2, missing: -1, peer: 1, removed: 2};
  const slowdown = (/** @type {Benchmark} */ {since, change}) => since === null ? 0 : change;
  return [...benchmarks].sort((a, b) => (ranks[a.verdict] ?? 0) - (ranks[b.verdict] ?? 0) ||
      slowdown(b) - slowdown(a) || a.name.localeCompare(b.name, 'en', {numeric: true}));
}

/** @type {(scaling: Scaling, machine: Machine, isLarge?: boolean) => HTMLElement} */
const scalingCard = (scaling, machine, isLarge = false) => card(
    isLarge ? scaling.name : link(scaling.name, {scaling: scaling.name, machine: machine.name}),
    scalingChart(scaling, isLarge));
