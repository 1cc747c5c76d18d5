// As much of `navigator` as a program needs to tell where it is running.

const userAgent = host.isBrowser ? 'Mozilla/5.0 jsloop' : 'Node.js/24';

return { navigator: { userAgent, language: 'en-US', hardwareConcurrency: 1 } };
