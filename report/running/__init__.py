"""Getting the results: the study, its cache, workers and progress."""
