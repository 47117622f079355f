"""The lesson: the subscribers, our tree on three sets of rows, its studies, pictures and exercises."""
