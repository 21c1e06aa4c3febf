// Two commits side by side. Compare.cpp makes the same table, and the browser
// test holds the two together.
'use strict';

/** @param {Stamp} run */
const commitKey = run => run.commit || run.date;
/** In the order of the table, with their styles. */
const shifts = {
  failed: 'bad', slower: 'bad', unsure: 'warn', removed: 'warn', added: '', faster: 'good', same: 'muted',
};

/**
 * A change counts if it is over the gate's threshold. It is sure if there are
 * quartiles to speak of, and those are apart.
 * @param {Point | undefined} from
 * @param {Point | undefined} to
 * @returns {keyof shifts}
 */
function judgeShift(from, to) {
  if (!to) return 'removed';
  if (to[4] === 0) return 'failed';
  if (!from || from[4] === 0) return 'added';
  const [faster, slower] = from[2] < to[2] ? [from, to] : [to, from];
  if (slower[2] <= faster[2] * (1 + data.threshold)) return 'same';
  if (Math.min(from[4], to[4]) < 3 || slower[1] <= faster[3]) return 'unsure';
  return slower === to ? 'slower' : 'faster';
}

/**
 * @param {Benchmark[]} benchmarks
 * @param {Stamp[]} runs
 * @param {string[]} ends
 */
function comparedRows(benchmarks, runs, ends) {
  const order = Object.keys(shifts);
  return benchmarks.map(benchmark => {
    const ran = benchmark.points.filter(point => point[4] > 0 || point[5] === 'failed').reverse();
    const [from, to] = ends.map(end => ran.find(point => commitKey(runs[point[0]]) === end));
    const change = from?.[4] && to?.[4] ? to[2] / from[2] - 1 : null;
    return {benchmark, from, to, change, shift: judgeShift(from, to)};
  }).filter(row => row.from || row.to)
      .sort((a, b) => order.indexOf(a.shift) - order.indexOf(b.shift) || (b.change ?? 0) - (a.change ?? 0));
}

/**
 * @param {string} key
 * @param {string[]} commits
 * @param {string} chosen
 * @param {Place} ends
 */
function commitChoice(key, commits, chosen, ends) {
  const choice = element('select', {id: key}, [...commits].reverse().map(commit => new Option(commit, commit)));
  choice.value = chosen;
  choice.addEventListener('change', () => change({...ends, [key]: choice.value}));
  return element('label', {}, key === 'from' ? 'From' : 'To', choice);
}

/**
 * @param {ReturnType<typeof comparedRows>} rows
 * @param {Machine} machine
 */
function comparisonTable(rows, machine) {
  /** @param {Point | undefined} point */
  const describe = point => point && point[4] > 0 ? pointTime(point[2]) : point?.[5] ?? '';
  return table(rows, [
    ['Benchmark', row => benchmarkLink(row.benchmark, machine), 'text'],
    ['Change', row => row.change === null ? '' : span(shifts[row.shift], percent(row.change, 1))],
    ['Outcome', row => span(shifts[row.shift], row.shift), 'text'],
    ['Before', row => describe(row.from)],
    ['After', row => describe(row.to)],
  ]);
}

/**
 * @param {Benchmark[]} benchmarks
 * @param {Machine} machine
 */
function comparisonCard(benchmarks, machine) {
  const commits = [...new Set(machine.runs.map(commitKey))];
  const to = setting('to') || last(commits);
  const from = setting('from') || commits[Math.max(commits.indexOf(to) - 1, 0)];
  const choices = element('div', {class: 'choices'},
      commitChoice('from', commits, from, {from, to}), commitChoice('to', commits, to, {from, to}));
  const unknown = [from, to].find(commit => !commits.includes(commit));
  if (unknown !== undefined) {
    return element('div', {class: 'card'}, choices, element('p', {class: 'warn'}, `No run of ${unknown} is here.`));
  }
  const rows = comparedRows(benchmarks, machine.runs, [from, to]);
  const changed = rows.filter(row => row.shift !== 'same');
  const same = rows.filter(row => row.shift === 'same');
  return element('div', {class: 'card'}, choices,
      changed.length > 0 ? comparisonTable(changed, machine) : element('p', {}, 'None differs by more than a tenth.'),
      same.length > 0 ? folded('same', `${count(same.length)} the same`, () => comparisonTable(same, machine)) : null);
}
