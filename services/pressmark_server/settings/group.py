"""The base of each group of settings."""

from pydantic import BaseModel


class Group(BaseModel, use_attribute_docstrings=True):
    pass
