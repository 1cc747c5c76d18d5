import './fine.mjs';
import { nothing } from './fine.mjs';
