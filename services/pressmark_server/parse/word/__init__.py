"""Word documents (DOCX), read from their XML. docs/office-files.md says why Docling does not read them."""
