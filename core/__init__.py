"""Tables in, Results out."""
