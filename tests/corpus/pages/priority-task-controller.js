// hosts: browser
const say = (line) => () => console.log(line);
const raised = new TaskController({ priority: 'background' });
const dropped = new TaskController();
scheduler.postTask(say('a'), { signal: raised.signal });
scheduler.postTask(say('b'));
scheduler.postTask(say('c'), { signal: raised.signal });
scheduler.postTask(say('keeps its own priority'), { signal: raised.signal, priority: 'background' });
scheduler.postTask(say('never'), { signal: dropped.signal }).catch((error) => console.log(error.name));
raised.signal.onprioritychange = (event) => console.log(event.previousPriority, '->', event.target.priority);
raised.setPriority('user-visible');
dropped.abort();
scheduler.postTask(say('never'), { signal: dropped.signal }).catch(say('aborted already'));
scheduler.postTask(say('never'), { priority: 'urgent' }).catch((error) => console.log(error.name));
scheduler.postTask(() => { throw new Error('thrown'); }).catch((error) => console.log(error.message));
scheduler.postTask(() => {
  Promise.resolve().then(say('step 1')).then(say('step 2')).then(say('step 3'));
  return 'result';
}).then(console.log);
scheduler.postTask(say('delayed'), { delay: 200, priority: 'user-blocking' });
