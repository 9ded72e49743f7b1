// The address holds the view, so that a copied link, a reload and Back all show the same thing:
// report.html#Teacher&q=teach&sort=-Size&kind=class

const encodeLink = link => encodeURIComponent(link).replace(/%(3A|40|2C)/g, decodeURIComponent);

class Address {
  /** Safari throws if a page changes its address more than 100 times in 30 seconds. */
  static PAUSE_IN_MS = 320;

  /** `onVisit` is told whether the address is new, or one that Back, Forward or a reload returned to. */
  constructor(onVisit) {
    this.onVisit = onVisit;
    addEventListener('popstate', () => this.visit());
  }

  visit() {
    this.pending = this.run = null;
    const [link, ...pairs] = location.hash.slice(1).split('&');
    // Unlike decodeURIComponent(), this takes a stray % as it stands.
    const decoded = new URLSearchParams(`link=${link.replaceAll('+', '%2B')}`).get('link');
    const isNew = history.state === null;
    if (isNew) history.replaceState('seen', '');
    this.onVisit(decoded, new URLSearchParams(pairs.join('&')), isNew);
  }

  /** Changes that follow one another with the same `run`, as typing does, are one step of the history. */
  record(link, options, run) {
    const hash = `#${[encodeLink(link), ...String(options) ? [options] : []].join('&')}`;
    if (run && run === this.run) {
      this.pending = hash;
      this.timer ??= setTimeout(() => this.flush(), Address.PAUSE_IN_MS);
      return;
    }
    this.flush();
    if (hash === location.hash) return;
    this.run = run;
    history.pushState('seen', '', hash);
  }

  flush() {
    clearTimeout(this.timer);
    if (this.pending) history.replaceState('seen', '', this.pending);
    this.pending = this.timer = null;
  }
}
