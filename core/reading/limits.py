"""How small and how large a table may be."""

MIN_ROWS = 20  # labelled
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000  # after text is spread into 0/1 columns
MAX_FILE_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 25_000_000  # in the file, and again after text is spread
MAX_BYTES = 400_000_000  # a workbook counts unpacked
MAX_CLASSES = 20
MAX_LEVELS = 20
MAX_VALUE = 1e150  # a million squares of it still sum to a finite number
