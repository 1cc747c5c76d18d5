// The globals by which a program tells where it is running.

const { expose, lacking, unreadable } = load('define');

class Navigator {
  constructor() {
    throw load('errors').illegalConstructor();
  }
  get hardwareConcurrency() {
    return 1;
  }
  get language() {
    return 'en-US';
  }
  get languages() {
    return ['en-US'];
  }
  get userAgent() {
    return host.isBrowser ? 'Mozilla/5.0 jsloop' : 'Node.js/24';
  }
}
expose(Navigator);
const others = host.isBrowser
  ? 'clipboard geolocation mediaDevices onLine serviceWorker storage'
  : '';
unreadable(Navigator.prototype, 'navigator', `${others} locks platform`);

return {
  Navigator,
  navigator: Object.create(Navigator.prototype),
  get WebAssembly() {
    const names = 'Global Instance Memory Module Table compile compileStreaming instantiate';
    return lacking({}, 'WebAssembly', `${names} instantiateStreaming validate`);
  },
};
