import './waits.mjs';
import 'data:text/javascript,throw new RangeError()';
import './unreached.mjs';
