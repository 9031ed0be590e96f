"""What the four lessons on Paperno's lecture "Don't be afraid of vectors" compute."""
