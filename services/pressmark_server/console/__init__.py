"""The web pages for the people who own a knowledge base. All that they show and do is a call to the gRPC API."""
