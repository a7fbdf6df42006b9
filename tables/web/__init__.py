"""What every feature's views share: access, errors, form fields, links, the name form."""
