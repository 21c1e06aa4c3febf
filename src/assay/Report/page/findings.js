// Findings: each cause once, with its evidence.
'use strict';

/** In the order of the list, with their styles. */
const causeStates = {new: 'bad', known: 'warn', fixed: 'good', deleted: 'muted'};

/** @param {Cause} cause */
const causeTitle = ({seen, name}) => seen ? `${seen.kind} in ${seen.pattern || seen.pipeline}` : name;

/** @param {string} diff */
function colorDiff(diff) {
  /** @type {Record<string, string>} */
  const styles = {'+': 'good', '-': 'bad'};
  return diff.split('\n').map(line => span(styles[line[0]] ?? '', line + '\n'));
}

/**
 * `value`, with the elements marked that differ in `other`.
 * @param {string} value
 * @param {string} other
 */
function markDifferences(value, other) {
  const [own, others] = [value, other].map(text => text.split(/([\s,[\](){}<>]+)/));
  return own.map((part, i) => i % 2 === 0 && part && part !== others[i] ? element('mark', {}, part) : part);
}

/** @param {Sightings} seen */
function evidence({kind, pipeline, pattern, reason, command, inputs, expected, actual, file, program, after, diff}) {
  // For the other kinds, these two are prose that the reason repeats.
  const hasValues = kind === 'wrong-result' && expected !== '';
  return element('div', {},
      element('p', {}, reason, pattern ? span('muted', ` (${pipeline})`) : null),
      element('h4', {}, 'Replay it, from where the report was made'), copyable(command),
      inputs ? listing('Inputs', inputs) : null,
      hasValues ? listing('Expected', markDifferences(expected, actual)) : null,
      hasValues ? listing('Actual', markDifferences(actual, expected)) : null,
      listing(file, program || 'This file is not in the campaign’s folder.'),
      after ? listing('The invalid IR', after) : null,
      diff ? listing('What the pipeline did', colorDiff(diff)) : null);
}

/** @param {Cause} cause */
function causeDetails({seen, fixed, state}) {
  const note = (/** @type {string} */ text) => element('p', {class: 'muted'}, text);
  return [
    fixed && note(`Found to be fixed on ${dayLabel(fixed)}.`),
    state === 'new' ? note('It stays new until a campaign lists it as known or as fixed.') : null,
    seen && evidence(seen),
  ];
}

/** @param {Cause} cause */
function causeHeading(cause) {
  const {seen, state, hasReturned} = cause;
  const facts = seen && `First seen ${dayLabel(seen.first)}, last ${dayLabel(seen.last)}. ` +
      `${plural(seen.cases, 'case')} in ${plural(seen.campaigns, 'campaign')}, reduced to ${plural(seen.ops, 'op')}.`;
  return [
    element('strong', {class: causeStates[state]}, hasReturned && state !== 'fixed' ? `${state}, regressed` : state),
    ` ${causeTitle(cause)} `,
    span('muted note', facts),
  ];
}

/** @param {Cause} cause */
function causeCard(cause) {
  const details = folded(cause.id, causeHeading(cause), () =>
    [link('Open only this finding', {finding: cause.id}), ...causeDetails(cause)]);
  details.classList.add('card');
  return details;
}

/** @param {Cause} cause */
const causeView = cause => card(span('', causeHeading(cause)), causeDetails(cause));

/** @param {Cause[]} causes */
function byState(causes) {
  const order = Object.keys(causeStates);
  return [...causes].sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
}
