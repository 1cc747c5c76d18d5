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
  ? `appCodeName appName appVersion clipboard connection cookieEnabled credentials deviceMemory
    doNotTrack geolocation getBattery getGamepads gpu maxTouchPoints mediaDevices mimeTypes onLine
    permissions plugins product scheduling sendBeacon serviceWorker storage userActivation
    userAgentData vendor vibrate wakeLock webdriver`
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
