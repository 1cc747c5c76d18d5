// The `worker_threads` module, as the main thread of a program with no workers sees it.

const { MessageChannel, MessagePort, receiveMessageOnPort } = load('messages');

const exported = {
  isInternalThread: false,
  isMainThread: true,
  MessagePort,
  MessageChannel,
  receiveMessageOnPort,
  resourceLimits: {},
  threadId: 0,
  threadName: '',
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  parentPort: null,
  workerData: null,
};
load('define').unreadable(exported, 'worker_threads', 'locks');
return load('define').lacking(
  exported,
  'worker_threads',
  `BroadcastChannel Worker getEnvironmentData isMarkedAsUntransferable markAsUncloneable
  markAsUntransferable moveMessagePortToContext postMessageToThread setEnvironmentData`,
);
