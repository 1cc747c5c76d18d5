// The `process` object. The loop decides when its events happen; see process.rs.

const EventEmitter = load('events');

const process = new (class process extends EventEmitter {})();
Object.defineProperty(Object.getPrototypeOf(process), Symbol.toStringTag, { value: 'process' });

// The loop must know which events have listeners, since that decides whether an error is fatal.
for (const name of ['on', 'addListener', 'prependListener', 'off', 'removeListener']) {
  host.hide(process, name, function (event, listener) {
    EventEmitter.prototype[name].call(process, event, listener);
    host.listenersChanged(String(event), process.listenerCount(event));
    return process;
  });
}

let exitCode;
Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode ?? (host.exitCode() || undefined),
  set(code) {
    const number = typeof code === 'string' && code !== '' ? Number(code) : (code ?? 0);
    if (!Number.isInteger(number)) throw host.wrongType('code', 'of type number', code);
    exitCode = code == null ? undefined : number;
    host.setExitCode(number);
  },
});

function exit(code) {
  if (code !== undefined) process.exitCode = code;
  host.exit();
}

function hrtimeBigInt() {
  return BigInt(Math.round(host.now() * 1e6));
}

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const elapsed = Math.round(host.now() * 1e6) - (seconds * 1e9 + nanoseconds);
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = hrtimeBigInt;

function emitWarning(warning, type = 'Warning') {
  const error = warning instanceof Error ? warning : new Error(warning);
  if (error !== warning) host.hide(error, 'name', type?.type ?? type);
  host.nextTick(() => {
    host.write(2, `(jsloop) ${error.name}: ${error.message}\n`);
    process.emit('warning', error);
  });
}

function output(fd) {
  // Node calls back from a tick, and writes that follow each other with one callback share it.
  let last = null;
  function write(chunk, encoding, callback = encoding) {
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
      throw host.wrongType(
        'chunk',
        'of type string or an instance of Buffer, TypedArray, or DataView',
        chunk,
      );
    }
    host.write(fd, typeof chunk === 'string' ? chunk : host.decode(chunk));
    if (typeof callback !== 'function') {
      last = null;
    } else if (last?.callback === callback) {
      last.count += 1;
    } else {
      const batch = { callback, count: 1 };
      last = batch;
      host.nextTick(() => {
        last = null;
        for (let call = 0; call < batch.count; call++) callback(null);
      });
    }
    return true;
  }
  return host.lacking(
    Object.assign(new EventEmitter(), { fd, write }),
    'process.stdout',
    'end cork uncork pipe',
  );
}

Object.assign(process, {
  ...host.processFacts(),
  title: 'node',
  version: 'v24.16.0',
  versions: { node: '24.16.0' },
  release: { name: 'node' },
  execArgv: [],
  nextTick: host.nextTick,
  getBuiltinModule: host.require,
  exit,
  hrtime,
  emitWarning,
  uptime: () => host.now() / 1000,
  cwd: () => host.cwd,
  stdout: output(1),
  stderr: output(2),
});
Object.defineProperty(process, 'stdin', {
  get() {
    throw host.unsupported('process.stdin');
  },
});
host.logThrough(process.stdout, process.stderr);

return host.lacking(
  process,
  'process',
  'abort chdir cpuUsage getActiveResourcesInfo kill memoryUsage resourceUsage setUncaughtExceptionCaptureCallback _getActiveHandles _tickCallback',
);
