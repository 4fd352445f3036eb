"""The commands, the prompt and the second screen: thin callers of the actions."""
