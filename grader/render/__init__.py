"""Terminal text, HTML, Markdown, PDF and plots."""
