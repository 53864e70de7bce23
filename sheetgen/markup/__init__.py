"""From Markdown to HTML, with links resolved."""
