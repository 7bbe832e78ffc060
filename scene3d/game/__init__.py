"""World, Player, and the window: its HUD, keys, replay and reloading."""
