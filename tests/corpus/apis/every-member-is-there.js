// hosts: node
// Each public member that Node has is there, if only to be refused when it is used.
const check = (object, names) => console.log(names.trim().split(/\s+/).filter((name) => !(name in object)));
check(require('assert'), `
  Assert AssertionError CallTracker deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail
  ifError match notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strict
  strictEqual throws`);
check(require('buffer'), `
  Blob Buffer File INSPECT_MAX_BYTES SlowBuffer atob btoa constants isAscii isUtf8 resolveObjectURL transcode`);
check(require('events'), `
  EventEmitter EventEmitterAsyncResource addAbortListener captureRejectionSymbol captureRejections
  defaultMaxListeners errorMonitor getEventListeners getMaxListeners init listenerCount on once setMaxListeners
  usingDomains`);
check(require('perf_hooks'), `
  Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList
  PerformanceResourceTiming constants createHistogram eventLoopUtilization monitorEventLoopDelay performance timerify`);
check(require('timers'), `
  clearImmediate clearInterval clearTimeout promises setImmediate setInterval setTimeout`);
check(require('timers/promises'), `
  scheduler setImmediate setInterval setTimeout`);
check(require('url'), `
  URL URLPattern URLSearchParams Url domainToASCII domainToUnicode fileURLToPath fileURLToPathBuffer format parse
  pathToFileURL resolve resolveObject urlToHttpOptions`);
check(require('util'), `
  MIMEParams MIMEType TextDecoder TextEncoder aborted callbackify convertProcessSignalToExitCode debug debuglog
  deprecate diff format formatWithOptions getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName
  inherits inspect isArray isDeepStrictEqual parseArgs parseEnv promisify setTraceSigInt stripVTControlCharacters
  styleText toUSVString transferableAbortController transferableAbortSignal types`);
check(require('util').inspect, `
  colors custom defaultOptions styles`);
check(require('util/types'), `
  isAnyArrayBuffer isArgumentsObject isArrayBuffer isArrayBufferView isAsyncFunction isBigInt64Array isBigIntObject
  isBigUint64Array isBooleanObject isBoxedPrimitive isCryptoKey isDataView isDate isExternal isFloat16Array
  isFloat32Array isFloat64Array isGeneratorFunction isGeneratorObject isInt16Array isInt32Array isInt8Array
  isKeyObject isMap isMapIterator isModuleNamespaceObject isNativeError isNumberObject isPromise isProxy isRegExp
  isSet isSetIterator isSharedArrayBuffer isStringObject isSymbolObject isTypedArray isUint16Array isUint32Array
  isUint8Array isUint8ClampedArray isWeakMap isWeakSet`);
check(require('worker_threads'), `
  BroadcastChannel MessageChannel MessagePort SHARE_ENV Worker getEnvironmentData isInternalThread isMainThread
  isMarkedAsUntransferable locks markAsUncloneable markAsUntransferable moveMessagePortToContext parentPort
  postMessageToThread receiveMessageOnPort resourceLimits setEnvironmentData threadId threadName workerData`);
check(console, `
  Console assert clear context count countReset createTask debug dir dirxml error group groupCollapsed groupEnd info
  log profile profileEnd table time timeEnd timeLog timeStamp trace warn`);
check(process, `
  abort addListener allowedNodeEnvironmentFlags arch argv argv0 availableMemory binding chdir config
  constrainedMemory cpuUsage cwd debugPort dlopen domain emit emitWarning env eventNames execArgv execPath execve
  exit exitCode features finalization getActiveResourcesInfo getBuiltinModule getMaxListeners getegid geteuid getgid
  getgroups getuid hasUncaughtExceptionCaptureCallback hrtime initgroups kill listenerCount listeners loadEnvFile
  mainModule memoryUsage moduleLoadList nextTick off on once openStdin pid platform ppid prependListener
  prependOnceListener rawListeners reallyExit ref release removeAllListeners removeListener report resourceUsage
  setMaxListeners setSourceMapsEnabled setUncaughtExceptionCaptureCallback setegid seteuid setgid setgroups setuid
  sourceMapsEnabled stderr stdin stdout threadCpuUsage title umask unref uptime version versions`);
check(performance, `
  addEventListener clearMarks clearMeasures clearResourceTimings dispatchEvent eventLoopUtilization getEntries
  getEntriesByName getEntriesByType mark markResourceTiming measure nodeTiming now onresourcetimingbufferfull
  removeEventListener setResourceTimingBufferSize timeOrigin timerify toJSON`);
check(navigator, `
  hardwareConcurrency language languages locks platform userAgent`);
check(Intl, `
  Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale NumberFormat PluralRules RelativeTimeFormat
  Segmenter getCanonicalLocales supportedValuesOf`);
check(Buffer, `
  alloc allocUnsafe allocUnsafeSlow byteLength compare concat copyBytesFrom from isBuffer isEncoding of poolSize`);
check(Buffer.alloc(0), `
  asciiSlice asciiWrite base64Slice base64Write base64urlSlice base64urlWrite compare copy equals fill hexSlice
  hexWrite includes indexOf inspect lastIndexOf latin1Slice latin1Write offset parent readBigInt64BE readBigInt64LE
  readBigUInt64BE readBigUInt64LE readBigUint64BE readBigUint64LE readDoubleBE readDoubleLE readFloatBE readFloatLE
  readInt16BE readInt16LE readInt32BE readInt32LE readInt8 readIntBE readIntLE readUInt16BE readUInt16LE readUInt32BE
  readUInt32LE readUInt8 readUIntBE readUIntLE readUint16BE readUint16LE readUint32BE readUint32LE readUint8
  readUintBE readUintLE slice subarray swap16 swap32 swap64 toJSON toLocaleString toString ucs2Slice ucs2Write
  utf8Slice utf8Write write writeBigInt64BE writeBigInt64LE writeBigUInt64BE writeBigUInt64LE writeBigUint64BE
  writeBigUint64LE writeDoubleBE writeDoubleLE writeFloatBE writeFloatLE writeInt16BE writeInt16LE writeInt32BE
  writeInt32LE writeInt8 writeIntBE writeIntLE writeUInt16BE writeUInt16LE writeUInt32BE writeUInt32LE writeUInt8
  writeUIntBE writeUIntLE writeUint16BE writeUint16LE writeUint32BE writeUint32LE writeUint8 writeUintBE writeUintLE`);
check(URL, `
  canParse createObjectURL parse revokeObjectURL`);
check(new URL('a:b'), `
  hash host hostname href origin password pathname port protocol search searchParams toJSON toString username`);
check(new URLSearchParams(), `
  append delete entries forEach get getAll has keys set size sort toString values`);
check(new TextDecoder(), `
  decode encoding fatal ignoreBOM`);
check(new TextEncoder(), `
  encode encodeInto encoding`);
check(Event, `
  AT_TARGET BUBBLING_PHASE CAPTURING_PHASE NONE`);
check(new CustomEvent('a'), `
  bubbles cancelBubble cancelable composed composedPath currentTarget defaultPrevented detail eventPhase initEvent
  isTrusted preventDefault returnValue srcElement stopImmediatePropagation stopPropagation target timeStamp type`);
check(new MessageEvent('a'), `
  bubbles cancelBubble cancelable composed composedPath currentTarget data defaultPrevented eventPhase initEvent
  initMessageEvent isTrusted lastEventId origin ports preventDefault returnValue source srcElement
  stopImmediatePropagation stopPropagation target timeStamp type`);
check(AbortSignal, `
  abort any timeout`);
check(AbortSignal.abort(), `
  aborted addEventListener dispatchEvent onabort reason removeEventListener throwIfAborted`);
check(new AbortController(), `
  abort signal`);
check(new MessageChannel().port1, `
  addEventListener addListener close dispatchEvent emit eventNames getMaxListeners hasRef listenerCount off on once
  onmessage onmessageerror postMessage ref removeAllListeners removeEventListener removeListener setMaxListeners
  start unref`);
check(new (require('events'))(), `
  addListener emit eventNames getMaxListeners listenerCount listeners off on once prependListener prependOnceListener
  rawListeners removeAllListeners removeListener setMaxListeners`);
check(new DOMException(), `
  ABORT_ERR DATA_CLONE_ERR DOMSTRING_SIZE_ERR HIERARCHY_REQUEST_ERR INDEX_SIZE_ERR INUSE_ATTRIBUTE_ERR
  INVALID_ACCESS_ERR INVALID_CHARACTER_ERR INVALID_MODIFICATION_ERR INVALID_NODE_TYPE_ERR INVALID_STATE_ERR
  NAMESPACE_ERR NETWORK_ERR NOT_FOUND_ERR NOT_SUPPORTED_ERR NO_DATA_ALLOWED_ERR NO_MODIFICATION_ALLOWED_ERR
  QUOTA_EXCEEDED_ERR SECURITY_ERR SYNTAX_ERR TIMEOUT_ERR TYPE_MISMATCH_ERR URL_MISMATCH_ERR VALIDATION_ERR
  WRONG_DOCUMENT_ERR code message stack`);
check(setTimeout(() => {}), `
  close hasRef ref refresh unref`);
check(setImmediate(() => {}), `
  hasRef ref unref`);
check(globalThis, `
  AbortController AbortSignal AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array
  BigUint64Array Blob Boolean BroadcastChannel Buffer ByteLengthQueuingStrategy CloseEvent CompressionStream
  CountQueuingStrategy Crypto CryptoKey CustomEvent DOMException DataView Date DecompressionStream DisposableStack
  Error EvalError Event EventTarget File FinalizationRegistry Float16Array Float32Array Float64Array FormData
  Function Headers Infinity Int16Array Int32Array Int8Array Intl Iterator JSON Map Math MessageChannel MessageEvent
  MessagePort NaN Navigator Number Object Performance PerformanceEntry PerformanceMark PerformanceMeasure
  PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming Promise Proxy RangeError
  ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableStreamDefaultController ReadableStreamDefaultReader ReferenceError Reflect RegExp Request Response Set
  SharedArrayBuffer String SubtleCrypto SuppressedError Symbol SyntaxError TextDecoder TextDecoderStream TextEncoder
  TextEncoderStream TransformStream TransformStreamDefaultController TypeError URIError URL URLPattern
  URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet WebAssembly WebSocket
  WritableStream WritableStreamDefaultController WritableStreamDefaultWriter atob btoa clearImmediate clearInterval
  clearTimeout console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval fetch global
  globalThis isFinite isNaN navigator parseFloat parseInt performance process queueMicrotask setImmediate setInterval
  setTimeout structuredClone undefined unescape`);
