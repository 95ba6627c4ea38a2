"""The Pressmark service."""
