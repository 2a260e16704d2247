"""PDFs and pictures, typeset by typst."""
