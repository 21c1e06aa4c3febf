// What Dashboard.cpp embeds in the page, and as much of Chart.js as the page uses.

interface Data {
  machines: Machine[];
  campaigns: Campaign[];
  planted: Planted[];
  skipped: string[];
}

interface Machine {
  name: string;
  runs: Run[];
  regressions: {name: string, description: string}[];
  ratios: Ratio[];
  scaling: Scaling[];
  history: Series[];
}

interface Run {
  commit: string;
  date: string;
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

/** Times are in picoseconds. */
type Point = [run: number, low: number, median: number, high: number, regressed: number];

interface Series extends Rates {
  name: string;
  isPeer: boolean;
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

interface Counts {
  name: string;
  cases: number;
  compared: number;
  changed: number;
}

interface Campaign extends Counts {
  mean_ops: number;
  seconds: number;
  op_coverage: Record<string, number>;
  targets: (Counts & {pipeline: string, findings: number})[];
  findings: Finding[];
}

interface Finding {
  kind: string;
  file: string;
  ops: number;
  count: number;
  pipeline: string;
  reason: string;
  known: boolean;
  diff: string;
  command: string;
  ir: string;
}

interface Planted {
  name: string;
  faults: {name: string, found: boolean, seconds: number, ops: number}[];
}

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
