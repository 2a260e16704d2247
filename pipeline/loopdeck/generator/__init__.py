"""Sample > repair > wind > thin > grade > prove > dedupe > curate: a file each, run in turn by `driver`."""
