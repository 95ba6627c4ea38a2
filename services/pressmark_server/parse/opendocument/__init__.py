"""OpenDocument texts (ODT) and presentations (ODP). Spreadsheets are read with the other workbooks."""
