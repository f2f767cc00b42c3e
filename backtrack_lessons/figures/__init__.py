"""Still pictures for handouts and slides."""
