"""Estimators that take arrays and give scores; `catalogue` has their names."""
