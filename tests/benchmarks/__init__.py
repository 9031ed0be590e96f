"""Speed and memory, as ratios from one run: `make benchmark`. Tests do not run them."""
