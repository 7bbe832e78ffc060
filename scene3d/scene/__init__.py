"""Collision, movement, the autopilot and triggers, as plain numbers: no window and no engine."""
