"""The record of each document, and the rules that change it."""
