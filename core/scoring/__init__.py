"""Units, splits, folds, scores and intervals."""
