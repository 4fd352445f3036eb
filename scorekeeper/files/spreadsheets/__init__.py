"""Spreadsheets in and out.

One that is read passes through these steps, which `reading` takes in order:

    read_csv, read_xlsx              the file, as sheets of text
    glossary                         what each of its labels means, in whichever language
    layouts, turn_rows, totals       its tables, which all give a cell for each player and label
    seating, strays, own_exports     which players sat together in one game
    checker, sums                    each game, held against the rules and the sheet's own sums
"""
