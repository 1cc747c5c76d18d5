return { Date: host.original.Date };
