"""Drawing the cards' faces, and preparing static files to be served."""
