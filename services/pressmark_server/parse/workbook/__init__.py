"""Workbooks: each visible sheet is a heading with its tables under it. A module for each format reads the sheets."""
