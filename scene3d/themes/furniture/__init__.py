"""A theme's furniture: the rules that arrange it, and its pieces, measured and fitted when they are first needed."""
