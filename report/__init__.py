"""Results in, a site out."""

__version__ = "3.0.0"
