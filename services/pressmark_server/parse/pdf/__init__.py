"""PDFs, and the layout that scans share with them. docs/pdf.md has the steps and why they are these."""
