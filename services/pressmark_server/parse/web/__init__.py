"""HTML, for web pages and e-mail: a tree of what a browser shows, its main content, and blocks from that."""
