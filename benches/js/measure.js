// What the JavaScript side of every workload shares.
'use strict';

const [NAME, N] = [process.argv[2], Number(process.argv[3])];

/** @param {number} n */
const triangle = (n) => (n * (n - 1)) / 2;
/** @param {number} n */
const count = (n) => n;
const wallNs = () => performance.now() * 1e6;
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {unknown} got
 * @param {unknown} expected
 */
function check(got, expected) {
  if (got !== expected) throw new Error(`wrong result: got ${got}, expected ${expected}`);
}

/**
 * Nanoseconds per operation: the best of five runs after a warm-up.
 * @param {number} n
 * @param {(n: number) => number} expected
 * @param {(n: number) => number | Promise<number>} run
 * @param {() => number} clock
 */
async function best(n, expected, run, clock = wallNs) {
  let least = Infinity;
  for (let round = 0; round <= 5; round++) {
    await pause(1);
    const start = clock();
    const got = await run(n);
    const elapsed = clock() - start;
    check(got, expected(n));
    if (round > 0) least = Math.min(least, elapsed);
  }
  return least / n;
}

/**
 * Prints the figure of the workload that the command line names, if there is one here.
 * @param {Record<string, () => Promise<number | null> | null>} workloads
 */
function report(workloads) {
  // A lost callback lets the loop run dry before the figure is printed: that must not look like success.
  process.exitCode = 1;
  Promise.resolve(workloads[NAME]?.() ?? null).then((figure) => {
    if (figure !== null) console.log(String(figure));
    process.exitCode = 0;
  });
}

module.exports = { N, best, check, count, pause, report, triangle, wallNs };
