"""Ludo's chances and best moves. Pure, and it asks the rules for every move, so it plays whatever they do."""
