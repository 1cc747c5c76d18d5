const size = <number>1;
