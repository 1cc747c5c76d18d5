// MessageChannel. Each message is a task of the loop's; a port only holds those sent before it starts.

const { EventTarget, eventClass, defineHandler, handlerSet, fire, listenersOf } =
  load('event_target');

const MessageEvent = eventClass('MessageEvent', {
  data: null,
  origin: '',
  source: null,
  ports: [],
});
let portsMade = 0;
let entangle;

class MessagePort extends EventTarget {
  #number = portsMade++;
  #other;
  #early = [];
  #started = false;
  #closed = false;
  #isDeaf = false;
  #isDelivering = false;
  #referenced = true;
  #release = null;
  #wrappers = new Map();
  static {
    entangle = (a, b) => {
      a.#other = b;
      b.#other = a;
    };
  }
  postMessage(value, transfer) {
    const ports = (Array.isArray(transfer) ? transfer : (transfer?.transfer ?? [])).filter(
      (it) => it instanceof MessagePort,
    );
    const data = load('clone').clone(value, ports);
    if (!this.#closed && !this.#other.#closed) this.#other.#receive({ data, ports });
  }
  #receive(message) {
    if (!this.#started) {
      this.#early.push(message);
      return;
    }
    host.postMessage(this.#number, () => {
      if (this.#isDeaf) return undefined;
      return this.#deliver(message);
    });
  }
  *#deliver(message) {
    const before = listenersOf(this, 'message').length;
    this.#isDelivering = true;
    yield* fire(this, new MessageEvent('message', message));
    this.#isDelivering = false;
    // A listener added with `once` has now gone.
    if (listenersOf(this, 'message').length < before) this.#updateHold();
  }
  start() {
    this.#started = true;
    for (const message of this.#early.splice(0)) this.#receive(message);
  }
  close() {
    this.#closed = true;
    // In Node a port that closes from its own listener still gets the messages already sent.
    this.#isDeaf ||= host.isBrowser || !this.#isDelivering;
    this.#updateHold();
    this.#other.#updateHold();
  }
  // In Node an open port with a listener keeps the process alive.
  #updateHold(listening = listenersOf(this, 'message').length > 0) {
    if (host.isBrowser) return;
    const isOpen = !this.#closed && !this.#other.#closed;
    const holds = listening && this.#referenced && isOpen;
    // Closing takes a turn of the loop, in which even an unref'd port is read.
    host.refPort(this.#number, holds || !isOpen);
    if (holds) {
      this.#release ??= host.holdOpen();
    } else {
      this.#release?.();
      this.#release = null;
    }
  }
  addEventListener(type, listener, options) {
    if (type === 'close') throw host.unsupported("the 'close' event of a MessagePort");
    super.addEventListener(type, listener, options);
    if (type !== 'message' || host.isBrowser) return;
    this.start();
    // The first listener undoes an earlier `unref()`.
    this.#referenced ||= listenersOf(this, type).length === 1;
    this.#updateHold();
  }
  removeEventListener(type, listener, options) {
    super.removeEventListener(type, listener, options);
    this.#updateHold();
  }
  [handlerSet](type, handler) {
    if (type !== 'message') return;
    this.start();
    this.#referenced ||= listenersOf(this, type).length === 1;
    this.#updateHold(listenersOf(this, type).length > (handler ? 0 : 1));
  }
  on(type, listener) {
    this.#wrappers.set(listener, (event) => listener.call(this, event.data));
    this.addEventListener(type, this.#wrappers.get(listener));
    return this;
  }
  once(type, listener) {
    const first = (data) => {
      this.off(type, first);
      return listener.call(this, data);
    };
    return this.on(type, first);
  }
  off(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }
  ref() {
    this.#referenced = true;
    this.#updateHold();
  }
  unref() {
    this.#referenced = false;
    this.#updateHold();
  }
  hasRef() {
    return this.#release !== null;
  }
}
MessagePort.prototype.removeListener = MessagePort.prototype.off;
defineHandler(MessagePort.prototype, 'message');
defineHandler(MessagePort.prototype, 'messageerror');

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();
  constructor() {
    entangle(this.port1, this.port2);
  }
}

const exported = {
  MessageChannel,
  MessagePort,
  MessageEvent,
  isMainThread: true,
  parentPort: null,
};
return host.lacking(exported, 'worker_threads', 'Worker BroadcastChannel receiveMessageOnPort');
