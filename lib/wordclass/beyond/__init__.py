"""The experiments of notebook 07, which go past the paper."""
