// Numbers, dates and names as people read them.
'use strict';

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
/** @param {Stamp} stamp */
const shortLabel = ({commit, date}) => commit || date.slice(0, 10);
/** @param {Stamp} stamp */
const dayLabel = ({commit, date}) => `${date.slice(0, 10)}${commit && ` (${commit})`}`;
/** @param {Stamp} stamp */
const fullLabel = ({commit, date}) => `${commit && `${commit}, `}${date.slice(0, 16).replace('T', ' ')} UTC`;
/** @type {(change: number, decimals?: number) => string} */
const percent = (change, decimals = Math.abs(change) < 0.1 ? 1 : 0) =>
  `${change < 0 ? '' : '+'}${(100 * change).toFixed(decimals)}%`;
/**
 * A count that summaries of format 1 lack.
 * @param {number} n
 */
const countIfAny = n => n < 0 ? '–' : count(n);
/**
 * Drops what Google Benchmark appends to say how a benchmark was timed.
 * @param {string} name
 */
const plainName = name => name.replace(/\/((min_time|min_warmup_time|iterations|repeats):[\d.]+|[a-z]+_time\b)/g, '');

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
/** @param {number} picoseconds */
const pointTime = picoseconds => time(picoseconds / 1e12);
