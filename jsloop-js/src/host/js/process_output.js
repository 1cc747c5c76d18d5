// `process.stdout` and `process.stderr`, as they are when the output is piped.

const { lacking } = load('define');
const EventEmitter = load('events');

/**
 * @param {unknown} chunk
 * @param {unknown} encoding
 */
function text(chunk, encoding) {
  if (typeof chunk === 'string') {
    const isPlain = typeof encoding !== 'string';
    return isPlain ? chunk : host.decode(load('encodings').expectCodec(encoding).encode(chunk));
  }
  if (ArrayBuffer.isView(chunk)) return host.decode(load('encodings').bytesOf(chunk));
  const { coded, wrongType } = load('errors');
  throw chunk === null
    ? coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream')
    : wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
}

/** @param {1 | 2} fd */
function open(fd) {
  // Node calls back from a tick, and writes that follow each other with one callback share it.
  let last = null;
  function write(chunk, encoding, callback = encoding) {
    host.write(fd, text(chunk, encoding));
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
  const stream = Object.assign(new EventEmitter(), { fd, writable: true, write });
  host.logThrough(fd, stream);
  const name = fd === 1 ? 'process.stdout' : 'process.stderr';
  return lacking(stream, name, 'cork destroy end pipe setDefaultEncoding uncork');
}

return { open };
