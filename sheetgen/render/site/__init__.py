"""The web site around the pages."""
