// All that the reader has chosen is in the address, after the #. So it can be
// shared, and it survives a reload, Back and any redrawing.
'use strict';

const currentSettings = () => new URLSearchParams(location.hash.slice(1));
/** @param {string} key */
const setting = key => currentSettings().get(key) ?? '';
/** @param {Place} place */
const addressOf = place => `#${new URLSearchParams(place)}`;

/**
 * Changes some settings without drawing. An empty one is dropped.
 * @param {Place} changes
 * @param {boolean} isStep Whether Back undoes it.
 */
function remember(changes, isStep = false) {
  const settings = currentSettings();
  for (const [key, value] of Object.entries(changes)) {
    if (value) settings.set(key, value);
    else settings.delete(key);
  }
  history[isStep ? 'pushState' : 'replaceState'](null, '', `#${settings}`);
}

/** @param {string} key */
const isOpen = key => currentSettings().getAll('open').includes(key);

/**
 * @param {string} key
 * @param {boolean} open
 */
function rememberOpen(key, open) {
  if (open === isOpen(key)) return;
  const others = [...currentSettings()].filter(([name, value]) => name !== 'open' || value !== key);
  history.replaceState(null, '', `#${new URLSearchParams(open ? [...others, ['open', key]] : others)}`);
}
