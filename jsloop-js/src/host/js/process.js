// The `process` object. The loop decides when its events happen; see process.rs.

const { hide, lacking, lazy, unreadable } = load('define');
const { listenersChanged } = load('listeners');
const EventEmitter = load('events');

const process = new (class process extends EventEmitter {})();
hide(process, Symbol.toStringTag, 'process');
process.on('warning', (warning) => load('warnings').print(warning));
hide(process, listenersChanged, (name, count) => {
  if (typeof name === 'string') host.listenToProcess(name, count > 0);
});

let exitCode;
Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  // The loop sets a code of its own when the program fails.
  get: () => host.exitCode() || exitCode,
  set(code) {
    const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
    const number = load('errors').expectInteger('code', isNumeric ? Number(code) : (code ?? 0));
    exitCode = code == null ? undefined : 0;
    host.setExitCode(number | 0);
  },
});

/** @param {number | string} [code] */
function exit(code) {
  if (code !== undefined) process.exitCode = code;
  host.exit();
}

const nanoseconds = () => Math.round(host.now() * 1e6);

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw load('errors').wrongType('time', 'an instance of Array', since);
  if (since.length !== 2) throw load('errors').outOfRange('time', '2', since.length);
  const elapsed = nanoseconds() - (since[0] * 1e9 + since[1]);
  const seconds = Math.floor(elapsed / 1e9);
  return [seconds, elapsed - seconds * 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** Whatever is put in the environment becomes a string. */
function environment() {
  return new Proxy(Object.fromEntries(host.environment()), {
    set(variables, name, value) {
      if (name === 'TZ') throw host.unsupported('changing process.env.TZ');
      return Reflect.set(variables, `${name}`, `${value}`);
    },
  });
}

const { cwd, ...facts } = host.processFacts();
Object.assign(process, facts, {
  title: 'node',
  argv0: 'node',
  execPath: 'node',
  version: 'v24.16.0',
  versions: { node: '24.16.0' },
  release: { name: 'node' },
  execArgv: [],
  domain: null,
  sourceMapsEnabled: false,
  nextTick: host.nextTick,
  exit,
  hrtime,
  uptime: () => host.now() / 1000,
  cwd: () => cwd,
  emitWarning: (...args) => load('warnings').emitWarning(...args),
  getBuiltinModule: (id) => host.builtin(load('errors').expectString('id', id)),
  hasUncaughtExceptionCaptureCallback: () => false,
  ref: (handle) => void (handle?.[Symbol.for('nodejs.ref')] ?? handle?.ref)?.call(handle),
  unref: (handle) => void (handle?.[Symbol.for('nodejs.unref')] ?? handle?.unref)?.call(handle),
});
lazy(process, {
  env: environment,
  stdout: () => load('process_output').open(1),
  stderr: () => load('process_output').open(2),
});
unreadable(
  process,
  'process',
  `allowedNodeEnvironmentFlags config debugPort features finalization mainModule moduleLoadList
  ppid report stdin`,
);
return lacking(
  process,
  'process',
  `abort availableMemory binding chdir constrainedMemory cpuUsage dlopen execve
  getActiveResourcesInfo getegid geteuid getgid getgroups getuid kill loadEnvFile memoryUsage
  openStdin reallyExit resourceUsage setSourceMapsEnabled setUncaughtExceptionCaptureCallback
  initgroups setegid seteuid setgid setgroups setuid threadCpuUsage umask
  _getActiveHandles _getActiveRequests _rawDebug _tickCallback`,
);
