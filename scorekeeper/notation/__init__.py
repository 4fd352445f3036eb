"""Words to entries and back: dice, boxes, names, lines, transcripts and rules files."""
