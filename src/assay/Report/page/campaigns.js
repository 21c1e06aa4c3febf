// Campaigns, and the scores that measure the fuzzer.
'use strict';

/**
 * A table of counts by name, folded away. Nothing if there are none.
 * @param {string} key
 * @param {string} title
 * @param {string} heading
 * @param {[string, number][]} rows
 */
const countsTable = (key, title, heading, rows) => rows.length === 0 ? null :
  folded(key, title, () => table(rows, [['Count', row => count(row[1])], [heading, row => row[0], 'text wide']]));

/** @param {Campaign} campaign */
const patternScore = ({patternsFired, patternsTried}) =>
  patternsTried > 0 ? `${count(patternsFired)} of ${count(patternsTried)}` : '–';

/** @param {FullCampaign} campaign */
const commonestReasons = campaign => Object.entries(campaign.not_compared).sort((a, b) => b[1] - a[1]);

/** @param {FullCampaign} campaign */
function campaignTables(campaign) {
  const key = `${campaign.name}:${campaign.date}`;
  const patterns = [...campaign.patterns].sort((a, b) => a.fired - b.fired);
  return [
    campaign.targets.length < 2 ? null : table(campaign.targets, [
      ['Target', target => target.name, 'text'],
      ['Cases', target => count(target.cases)],
      ['Compared', target => share(target.compared, target.cases)],
      ['Changed', target => share(target.changed, target.cases)],
      ['Fired', target => countIfAny(target.fired)],
      ['Judged', target => countIfAny(target.judged)],
      ['Findings', target => count(target.findings)],
      ['Pipeline', target => target.pipeline, 'text'],
    ]),
    countsTable(`reasons:${key}`, 'Why cases were not compared', 'Reason', commonestReasons(campaign)),
    patterns.length === 0 ? null : folded(`patterns:${key}`, 'Patterns, rarest first', () => table(patterns, [
      ['Fired', pattern => count(pattern.fired)],
      ['Tried', pattern => count(pattern.tried)],
      ['Pattern', pattern => pattern.name, 'text wide'],
    ])),
    countsTable(`ops:${key}`, 'Ops, rarest first', 'Op',
        Object.entries(campaign.op_coverage).sort((a, b) => a[1] - b[1])),
  ];
}

/**
 * Why a campaign says little, with the commonest reason for not comparing.
 * @param {FullCampaign} campaign
 */
function describeDoubts(campaign) {
  const [commonest] = commonestReasons(campaign);
  const isMuchLeftOut = commonest && 2 * campaign.compared < campaign.cases;
  const reason = isMuchLeftOut ? [`${plural(commonest[1], 'case')}: ${commonest[0]}`] : [];
  return [...campaign.warnings.map(warning => warning.replace(/\.$/, '')), ...reason].join('; ');
}

/** @param {FullCampaign} campaign */
function latestCampaign(campaign) {
  return element('div', {},
      element('p', {class: 'muted'}, `Latest: “${campaign.name}”, ${fullLabel(campaign)}`),
      campaign.warnings.length === 0 ? null : element('p', {class: 'warn'}, `Not checked: ${describeDoubts(campaign)}`),
      figures([
        ['Cases', count(campaign.cases)],
        ['Compared', share(campaign.compared, campaign.cases)],
        campaign.fired < 0 ? ['Changed', count(campaign.changed)] : ['Fired', count(campaign.fired)],
        ['Judged', countIfAny(campaign.judged)],
        ['Patterns fired', patternScore(campaign)],
        ['Cases a second', campaign.seconds > 0 ? count(campaign.cases / campaign.seconds) : '–'],
        ['Mean ops', count(campaign.mean_ops)],
      ]),
      campaignTables(campaign));
}

/**
 * @param {Subject} subject
 * @param {boolean} isLarge
 */
function subjectTrends({name, campaigns}, isLarge) {
  /** @type {[string, (campaign: Campaign) => number][]} */
  const trends = [
    ['Cases compared', campaign => campaign.compared],
    ['Cases judged', campaign => campaign.judged],
    ['Patterns fired', campaign => campaign.patternsTried > 0 ? campaign.patternsFired : -1],
  ];
  const recorded = trends.filter(([, amount]) => campaigns.some(campaign => amount(campaign) >= 0));
  return [
    element('div', {class: isLarge ? 'stack' : 'grid trends'},
        recorded.map(([title, amount]) => trendChart(title, campaigns, amount, compact, isLarge))),
    folded(`campaigns:${name}`, `All ${plural(campaigns.length, 'campaign')}`, () => table([...campaigns].reverse(), [
      ['Campaign', fullLabel, 'text'],
      ['Cases', campaign => count(campaign.cases)],
      ['Compared', campaign => count(campaign.compared)],
      ['Judged', campaign => countIfAny(campaign.judged)],
      ['Patterns fired', patternScore],
      ['Findings', campaign => count(campaign.findings)],
      ['Not checked', campaign => span('warn', campaign.warnings.join(' ')), 'text'],
    ])),
  ];
}

/** @param {Subject} subject */
function subjectCard(subject, isLarge = false) {
  return card(isLarge ? subject.name : link(subject.name, {subject: subject.name}),
      subject.latest.map(latestCampaign), subject.campaigns.length > 1 ? subjectTrends(subject, isLarge) : null);
}

/** @param {ScorePoint} point */
const describeScore = ({found, total}) => `${count(found)} of ${count(total)}`;

/** @param {Score} score */
function scoreCard({name, points}, isLarge = false) {
  const shareFound = (/** @type {ScorePoint} */ point) => 100 * point.found / point.total;
  return card(isLarge ? name : link(name, {score: name}),
      figures([['Found', describeScore(last(points))]]),
      trendChart('Share found', points, shareFound, y => y > 100 ? '' : `${digits(y)}%`, isLarge),
      folded(`scores:${name}`, 'Each score', () =>
        table([...points].reverse(), [['Commit', fullLabel, 'text'], ['Found', describeScore]])));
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
  return card(`Each planted fault of “${name}”`,
      figures([['Found', score(faults, fault => fault.found), found.length < faults.length ? 'bad' : ''], ...effort]),
      folded(`faults:${name}`, 'Hardest first', () => table(hardestFirst, [
        ['Fault', fault => fault.name, 'text'],
        ['Outcome', fault => span(fault.found ? 'good' : 'bad', fault.found ? 'found' : 'missed')],
        ['Time', fault => fault.seconds > 0 ? time(fault.seconds) : '–'],
        ['Reduced to', fault => fault.found ? plural(fault.ops, 'op') : '–'],
      ])));
}
