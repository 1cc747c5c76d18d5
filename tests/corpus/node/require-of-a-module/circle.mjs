import './circle.cjs';
