"""Standardising, and components."""
