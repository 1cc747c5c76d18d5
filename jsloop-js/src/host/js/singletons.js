// The objects that are both a global and a whole module.

return {
  console: host.original.console,
  get process() {
    return load('process');
  },
};
