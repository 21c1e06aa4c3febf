// What Dashboard.cpp embeds in the page, and as much of Chart.js as the page uses.

interface Data {
  /** The slowdown that matters, as a fraction. */
  threshold: number;
  machines: Machine[];
  subjects: Subject[];
  causes: Cause[];
  scores: Score[];
  planted: Planted[];
  skipped: string[];
}

/** The commit may be empty. */
interface Stamp {
  commit: string;
  date: string;
}

interface Machine {
  name: string;
  isRetired: boolean;
  runs: Stamp[];
  ratios: Ratio[];
  scaling: Scaling[];
  benchmarks: Benchmark[];
}

interface Rates {
  opsPerSecond: number | null;
  peakBytes: number | null;
}

interface Ratio extends Rates {
  name: string;
  subject: string;
  size: number | null;
  peer: string;
  seconds: number;
  peerSeconds: number;
  speedup: number;
}

type Verdict = 'ok' | 'accepted' | 'regressed' | 'failed' | 'unsure' | 'not compared' | 'missing' | 'removed' | 'peer';

/** Times are in picoseconds. Without repetitions there are none. */
type Point = [run: number, low: number, median: number, high: number, repetitions: number, verdict: Verdict];

interface Benchmark extends Rates {
  name: string;
  verdict: Verdict;
  description: string;
  change: number;
  /** The first run in which it was slower, or missing. */
  since: number | null;
  isGradual: boolean;
  points: Point[];
}

interface XY {
  x: number;
  y: number;
}

interface Scaling {
  name: string;
  curves: {variant: string, isPeer: boolean, points: XY[], exponent: number, superlinear: boolean}[];
}

/** `fired` and `judged` are -1 where the summary lacks them. */
interface Counts {
  name: string;
  cases: number;
  compared: number;
  changed: number;
  fired: number;
  judged: number;
  findings: number;
}

interface Campaign extends Counts, Stamp {
  mean_ops: number;
  seconds: number;
  warnings: string[];
  patternsFired: number;
  patternsTried: number;
}

interface FullCampaign extends Campaign {
  targets: (Counts & {pipeline: string})[];
  patterns: {name: string, tried: number, fired: number}[];
  op_coverage: Record<string, number>;
  not_compared: Record<string, number>;
}

interface Subject {
  name: string;
  isRetired: boolean;
  /** Oldest first. */
  campaigns: Campaign[];
  /** The last campaign, or its shards. */
  latest: FullCampaign[];
}

interface Sightings {
  first: Stamp;
  last: Stamp;
  campaigns: number;
  cases: number;
  kind: string;
  pipeline: string;
  pattern: string;
  reason: string;
  file: string;
  ops: number;
  command: string;
  program: string;
  inputs: string;
  expected: string;
  actual: string;
  after: string;
  diff: string;
}

interface Cause {
  id: string;
  name: string;
  state: 'new' | 'known' | 'fixed' | 'deleted';
  /** Whether it was seen again after it had been fixed. */
  hasReturned: boolean;
  seen: Sightings | null;
  fixed: Stamp | null;
}

interface ScorePoint extends Stamp {
  found: number;
  total: number;
}

interface Score {
  name: string;
  points: ScorePoint[];
}

interface Planted {
  name: string;
  faults: {name: string, found: boolean, seconds: number, ops: number}[];
}

/** Settings of the address. */
type Place = Record<string, string>;

/** Lines of the status, and what to call those that are folded away. With null, none is. */
type StatusGroup = [name: string | null, lines: HTMLElement[]];

interface Axis {
  min: number;
  max: number;
  width: number;
  ticks: {value: number}[];
}

interface TooltipItem {
  raw: XY;
  dataIndex: number;
  datasetIndex: number;
}

interface ChartConfig {
  type: 'line' | 'bar';
  data: {labels?: unknown[], datasets: object[]};
  options: object;
}

declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: ChartConfig);
  destroy(): void;
  static instances: Record<string, Chart>;
  static defaults: {font: {family: string}};
}
