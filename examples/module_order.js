console.log('main');

// A data: URL holds a whole module, so this one file stands for three.
import 'data:text/javascript,console.log("slow starts"); await null; console.log("slow ends")';
import 'data:text/javascript,console.log("sibling")';
