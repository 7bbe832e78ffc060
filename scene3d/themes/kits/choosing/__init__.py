"""From a catalogue to a theme's entries: one file for each part of a level."""
