"""Spreadsheets in and out.

One that is read passes through these steps, which `reading` takes in order:

    read_csv, read_xlsx                  the file, as sheets of text
    glossary                             what each of its labels means, in whichever language
    layouts, turn_rows, totals, grids    its tables, which give a cell for each player and label
    asides, seating, strays              which lines are players, and who sat together
    own_exports                          the same, without a guess, for our own exports
    fitting, checker, sums, winners      each game, held against the rules and the sheet's sums
"""
