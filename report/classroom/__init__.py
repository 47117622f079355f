"""Homework for a class: variants, keys and answer sheets."""
