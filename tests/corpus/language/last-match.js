// hosts: node browser
/(\d+)-(\d+)/.test('from 10-20 on');
console.log([RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext].join('|'));
'a1'.replace(/([a-z])/, '');
/x/.test('no match');
console.log(RegExp.$1);
