"""Pictures, animations and contact sheets, made with no display."""
