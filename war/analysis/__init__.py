"""Conclusions from many games: estimates, tables and sentences."""
