"""Sample > repair > wind > thin > grade > prove > dedupe > curate: a file each. Start at `driver`."""
