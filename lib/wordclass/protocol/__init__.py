"""The paper's protocol: split, fit, rank, cache, test and tabulate."""
