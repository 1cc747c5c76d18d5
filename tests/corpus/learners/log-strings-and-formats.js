// hosts: node esm
// Strings are bare at the top and quoted inside; % specifiers take the arguments after them.
console.log('plain', ['it\'s', 'say "hi"', `both ' and "`, 'all \' " `', 'tab\t', 'line\nbreak', '\x1b[0m', '\\', '\ud800']);
console.log({ text: 'a long first line that goes on for quite a while, and then some more\nand a second\nand a third' });
console.log('%s is %d years, %i whole, %f exact', 'Ada', '36.5', 36.5, '36.5kg');
console.log('%s | %s | %s | %s | %s', { a: { b: 1 } }, [1, [2]], null, 5n, Symbol('x'));
console.log('%s', { toString: () => 'mine' }, '%s', -0);
console.log('%j %O %c%%', { a: 1 }, { b: { c: { d: { e: 1 } } } }, 'color: red', 'extra');
console.log('%o', [1, 2]);
console.log('100%', '%d', 1);
console.log('%d %s %z', {});
console.log('%%');
console.log();
console.log('', '');
console.log(1e21, 1e-7, 0.1 + 0.2, -0, [-0], 2 ** 53, NaN, 123456789n);
console.log(['日本語', '한국어', 'ไทย', '😀', 'é', 'abc', 'de', 'f']);
console.log(Array.from({ length: 26 }, (_, n) => String.fromCharCode(97 + n).repeat(n % 5 + 1)));
console.log(Array.from({ length: 30 }, (_, n) => n * 1.5), Array.from({ length: 8 }, (_, n) => [n, n]));
console.log((1234567.891).toLocaleString(), (5).toLocaleString('en-US', { minimumFractionDigits: 2 }));
console.log(['b', 'A', 'a', 'é', 'Z'].sort((x, y) => x.localeCompare(y)));
