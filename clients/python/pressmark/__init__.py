"""The Pressmark client."""
