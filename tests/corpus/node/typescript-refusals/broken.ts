let size: = 1;
