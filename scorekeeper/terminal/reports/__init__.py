"""What a command prints to be read. Each report is a function of a result and a width."""
