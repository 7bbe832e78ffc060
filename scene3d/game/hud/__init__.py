"""What is drawn over the game. Each card is a picture, painted again only when what it says changes."""
