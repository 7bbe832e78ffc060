"""What changes in play: the Scene with its doors and triggers, and the bodies that move in it. No engine."""
