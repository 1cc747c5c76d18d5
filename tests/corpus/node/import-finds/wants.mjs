import { nothing } from './counts.mjs';
