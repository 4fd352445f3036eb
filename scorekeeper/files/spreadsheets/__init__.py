"""Spreadsheets in and out.

One that is read passes through these steps, whatever its kind and layout:

    file -> grids of text -> tables of labelled cards -> who sat together -> games
"""
