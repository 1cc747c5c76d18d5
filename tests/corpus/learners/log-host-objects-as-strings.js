// hosts: node
// Host objects name their class when they become strings.
console.log(
  `${new Response('')} ${new Headers()} ${new CustomEvent('a')} ${new AbortController()}`,
  [1234.5, null, 2].toLocaleString(),
);
