"""Who was given what: sheets and the issued record."""
