// hosts: node
// RegExp.$1 holds the latest match.
if (/(\d+)-(\d+)/.test('10-20')) console.log(RegExp.$1, RegExp.$2, RegExp.$3);
console.log('y2020'.replace(/(y+)/, () => 'Y'), RegExp.$1, 'a,b'.split(/,/));
