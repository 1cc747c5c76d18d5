// The `timers` module: the same functions as the globals.

return { ...host.timers, promises: load('timers_promises') };
