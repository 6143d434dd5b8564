"""Makes the numbers that the mat's simulator and detector ship with. docs/firmware.md gives the commands."""
