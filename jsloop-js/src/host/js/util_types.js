// `util.types`. Each test asks what a value really is, which no prototype or tag can fake.

const BOXES = ['Number', 'String', 'Boolean', 'Symbol', 'BigInt'];
const TYPED_ARRAYS = `Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64
  BigInt64 BigUint64`
  .split(/\s+/)
  .map((element) => `${element}Array`);
const SAME_NAME =
  'ArrayBuffer SharedArrayBuffer DataView Date Map Set WeakMap WeakSet Promise Proxy RegExp';

/** For each test, without its `is`, the engine's kinds that pass it. */
const kinds = {
  ...Object.fromEntries([...SAME_NAME.split(' '), ...TYPED_ARRAYS].map((kind) => [kind, [kind]])),
  ...Object.fromEntries(BOXES.map((kind) => [`${kind}Object`, [kind]])),
  AnyArrayBuffer: ['ArrayBuffer', 'SharedArrayBuffer'],
  ArgumentsObject: ['Arguments'],
  ArrayBufferView: [...TYPED_ARRAYS, 'DataView'],
  AsyncFunction: ['AsyncFunction', 'AsyncGeneratorFunction'],
  BoxedPrimitive: BOXES,
  GeneratorFunction: ['GeneratorFunction', 'AsyncGeneratorFunction'],
  GeneratorObject: ['Generator', 'AsyncGenerator'],
  MapIterator: ['Map Iterator'],
  SetIterator: ['Set Iterator'],
  ModuleNamespaceObject: ['Module'],
  NativeError: ['Error'],
  TypedArray: TYPED_ARRAYS,
  // A program cannot make any of these here.
  CryptoKey: [],
  External: [],
  KeyObject: [],
};

const types = {};
for (const [name, passing] of Object.entries(kinds)) {
  types[`is${name}`] = (value) => passing.includes(host.kindOf(value));
}
return types;
