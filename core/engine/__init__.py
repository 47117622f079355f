"""The experiment in NumPy: what the build runs. It gives the same bits as core.plain."""
