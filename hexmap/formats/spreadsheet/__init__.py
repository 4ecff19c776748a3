"""A grid of terrain words in a spreadsheet, one cell a hex: .csv, .tsv and .xlsx."""
