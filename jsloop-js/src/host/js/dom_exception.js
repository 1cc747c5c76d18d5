// DOMException: the error of the web's APIs, whose kind is its `name`.

const { expose } = load('define');

// Each old numeric code, from 1, with its constant and the name that still has it.
const LEGACY = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest
  WRONG_DOCUMENT:WrongDocument INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED
  NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound NOT_SUPPORTED:NotSupported
  INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess
  VALIDATION TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort
  URL_MISMATCH:URLMismatch QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout
  INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`;
const codes = new Map();

class DOMException extends Error {
  #name;
  #message;
  /** @param {string | { name?: string, cause?: unknown }} options */
  constructor(message = '', options = 'Error') {
    const hasOptions = !host.isBrowser && typeof options === 'object' && options !== null;
    super(undefined, hasOptions ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${hasOptions ? options.name : options}`;
    const frames = String(this.stack).replace(/^.*/, '');
    this.stack = `${Error.prototype.toString.call(this)}${frames}`;
  }
  // The stack is written while `super` runs, before there are fields to read.
  get name() {
    return #name in this ? this.#name : 'Error';
  }
  get message() {
    return #message in this ? this.#message : '';
  }
  get code() {
    return codes.get(this.name) ?? 0;
  }
}

for (const [index, entry] of LEGACY.split(/\s+/).entries()) {
  const [constant, name] = entry.split(':');
  if (name) codes.set(`${name}Error`, index + 1);
  for (const holder of [DOMException, DOMException.prototype]) {
    Object.defineProperty(holder, `${constant}_ERR`, { value: index + 1, enumerable: true });
  }
}
expose(DOMException);

return { DOMException };
