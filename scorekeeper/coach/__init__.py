"""Exact odds, hints, chances and reviews. The only part that uses NumPy.

`asking`, `reviews` and `habits` take the commands' questions, and `commentary` keeps coaching on at
the prompt. Only `answers`, `habits` and `commentary` can be imported without waiting for NumPy.
"""
