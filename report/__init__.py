"""Results in, a site out."""

__version__ = "1.0.0"
