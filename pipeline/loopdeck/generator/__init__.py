"""Sample > repair > thin > prove > grade > dedupe > curate: a file each, run in that order by `driver`."""
