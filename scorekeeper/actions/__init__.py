"""One function for each thing a person can do. Each returns a reply, and prints nothing."""
