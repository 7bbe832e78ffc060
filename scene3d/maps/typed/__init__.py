"""Text in any layout becomes a table of signs."""
