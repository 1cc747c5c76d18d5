// Error classes that belong to the hosts rather than to the language.

const legacyCodes = {
  InvalidCharacterError: 5,
  InvalidStateError: 11,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name;
  constructor(message = '', name = 'Error') {
    super(message);
    this.#name = String(name?.name ?? name);
  }
  get name() {
    return this.#name;
  }
  get code() {
    return legacyCodes[this.#name] ?? 0;
  }
}

class AbortError extends Error {
  constructor(cause) {
    super('The operation was aborted', { cause });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

// What Node's own modules reject with when their signal is aborted.
const aborted = (signal) => new AbortError(signal.reason);

return { DOMException, aborted };
