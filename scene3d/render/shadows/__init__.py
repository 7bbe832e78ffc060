"""Soft shadows that pieces throw on the floor. The light maps are too coarse for them, so each is a small quad."""
