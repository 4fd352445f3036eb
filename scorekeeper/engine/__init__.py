"""The rules of Yacht as pure functions of a game and an entry."""
