"""The command line: the commands, the prompt and the second screen."""
