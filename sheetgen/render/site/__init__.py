"""The web site around the pages: navigation, search, previews and assets."""
