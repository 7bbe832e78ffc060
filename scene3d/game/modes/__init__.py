"""What the window is doing: walking, showing the overview, or replaying. One is in charge at a time."""
