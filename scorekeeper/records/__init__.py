"""The record of past games: statistics, imports and exports."""
