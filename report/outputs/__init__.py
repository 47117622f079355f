"""Pages, PDFs and downloads, and putting them in place."""
