// hosts: node
for (const text of ['', ' ', '{', '{"a"', '{"a":1,}', '[1 2]', '"open', '"\\x"', '"\\u12"', '"\n"', '-', '01', '1.', '1e', 'nul', 'true false',
  "{'a':1}", '<!DOCTYPE html><html><body>Not found</body></html>', '{"first": 1,\n "second": oops, "third": 3}', undefined, {},
  '{"😀":1,}', '"\\', '['.repeat(2e6)]) {
  try { JSON.parse(text); } catch (error) { console.log(error.name, error.message); }
}
try { JSON.parse('1', () => { throw new RangeError('from the reviver'); }); } catch (error) { console.log(error.message); }
