import './waits.mjs';
import { missing } from './slow.mjs';
