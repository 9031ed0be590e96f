"""What the study reads: spaces, classes, word lists, WordNet, ratings and downloads."""
