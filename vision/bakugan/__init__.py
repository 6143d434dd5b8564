"""Watches a Bakugan table: cards laid, turned and taken, and balls rolled and carried. Start at `watcher.py`."""
