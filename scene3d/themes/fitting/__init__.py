"""Making any model land on its cell."""
