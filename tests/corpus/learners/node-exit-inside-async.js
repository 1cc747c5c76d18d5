// hosts: node esm
// process.exit() inside an async function or an executor ends everything, whatever would catch a throw.
process.on('exit', (code) => console.log('exit', code));
process.on('unhandledRejection', () => console.log('rejection'));
async function main() {
  try { new Promise(() => process.exit(3)); console.log('after the executor'); } catch { console.log('caught'); }
}
setTimeout(() => { main(); for (;;) console.log('never'); }, 1);
