"""Pictures become cells."""
