"""Downloaded kits: finding their files, and choosing the pieces that make a level."""
