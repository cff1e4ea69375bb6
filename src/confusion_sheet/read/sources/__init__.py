"""Opens each kind of file as rows of cells."""
