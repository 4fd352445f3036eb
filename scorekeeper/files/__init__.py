"""Files in and out: JSON shapes, imports, exports, spreadsheets and the printed sheet."""
