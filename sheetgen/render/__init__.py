"""From a project to HTML, charts and PDF bytes."""
