// Appended to a dashboard by DashboardTest.cpp. Uses the page as a reader
// would, and leaves what it saw as JSON for the test to check.
(() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const isDrawn = canvas => {
    const copy = new OffscreenCanvas(100, 100).getContext('2d');
    copy.drawImage(canvas, 0, 0, 100, 100);
    return copy.getImageData(0, 0, 100, 100).data.some(Boolean);
  };
  const drawn = () => all('#history canvas').filter(isDrawn).length;
  const filter = text => {
    const input = document.getElementById('filter');
    input.value = text;
    input.dispatchEvent(new Event('input'));
    return drawn();
  };

  const seen = {
    status: document.querySelector('#status').textContent,
    text: document.querySelector('main').textContent,
    injected: all('main img').length,
    overflows: document.documentElement.scrollWidth > innerWidth,
    scaling: all('#scaling canvas').filter(isDrawn).length,
    ratios: all('#ratios canvas').filter(isDrawn).length,
    atFirst: drawn(),
  };
  document.querySelector('#history button:not([hidden])')?.click();
  seen.afterMore = drawn();
  seen.filtered = filter('ASSAY s1/');
  seen.noMatch = filter('no such thing');
  document.querySelector('#status a[href="#history"]')?.click();
  seen.afterLink = drawn();
  document.body.textContent = `SEEN${encodeURIComponent(JSON.stringify(seen))}SEEN`;
})();
