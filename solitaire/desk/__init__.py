"""The operator's desk: Django's admin at /admin/, with no way to write but the product's own."""
