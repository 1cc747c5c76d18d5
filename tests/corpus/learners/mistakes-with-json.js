// hosts: node browser
// What JSON.parse says about an error page, a stray comma and the like.
const texts = ['', undefined, {}, 'not json', '<!DOCTYPE html><html><body>Not found</body></html>', '{a:1}', "{'a':1}",
  '{"a":1,}', '[1,]', '[1 2]', '{"a" 1}', '{"a":1', '{\n  "a": 1\n  "b": 2\n}', '"open', '01', '1.', '1 x', 'tru', '{"a":',
  '{"first": "a long enough value", "second": oops, "third": "another long value"}'];
for (const text of texts) {
  try { JSON.parse(text); } catch (error) { console.log(`${error}`); }
}
const team = { lead: { reports: [] } };
team.lead.reports.push(team);
try { JSON.stringify(team); } catch (error) { console.log(error.message); }
try { JSON.stringify({ n: 1n }); } catch (error) { console.log(error.message); }
