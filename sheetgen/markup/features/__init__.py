"""One piece of Markdown to a file: the rule that reads it, and the function that writes its HTML."""
