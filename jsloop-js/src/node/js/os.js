// The little of `os` that does not describe the machine.

const { env } = load('process');

function tmpdir() {
  const chosen = host.isWindows ? env.TEMP || env.TMP : env.TMPDIR || env.TMP || env.TEMP;
  const windows = env.SystemRoot || env.windir;
  const folder = chosen || (host.isWindows && windows ? `${windows}\\temp` : '/tmp');
  return folder.replace(host.isWindows ? /(?<=[^:])\\$/ : /(?<=.)\/$/, '');
}

const os = {
  tmpdir,
  platform: () => load('process').platform,
  EOL: host.isWindows ? '\r\n' : '\n',
};
return load('define').lacking(
  os,
  'os',
  'arch availableParallelism cpus endianness freemem getPriority homedir hostname loadavg machine ' +
    'networkInterfaces release setPriority totalmem type uptime userInfo version',
);
