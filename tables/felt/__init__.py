"""Cards, chips and advice as typed values for templates. Nothing here makes a query."""
