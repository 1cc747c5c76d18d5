// hosts: node esm browser
'use strict'
const log = (...values) => console.log(values.join(' '))
const box = { n: 0 }
box.n = 1
box.n++
log(box.n)
if (box.n) box.n--
else box.n = 9
do box.n++; while (box.n < 3) log(box.n)
function* gaps() {
  yield
  [1].forEach(log)
  return
}
log([...gaps()].length)
async function* later() {
  log('start')
  await
    null
  yield
  yield
  2
  return await 3
}
async function main() {
  let async
  outer: inner: for await (async of later()) {
    log(async)
    continue outer
  }
  await log('end')
}
main()
