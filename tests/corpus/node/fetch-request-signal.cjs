const controller = new AbortController();
const request = new Request('http://example.test/', { signal: controller.signal });
console.log(request.signal === controller.signal, request.signal === request.signal);
request.signal.addEventListener('abort', () => console.log('request', request.signal.reason));
controller.signal.addEventListener('abort', () => console.log('controller'));
const copy = request.clone();
controller.abort('enough');
console.log(copy.signal === request.signal, copy.signal.aborted, copy.signal.reason);
console.log(new Request('http://example.test/').signal.aborted);
