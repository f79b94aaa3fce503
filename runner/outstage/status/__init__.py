"""What ran, what is missing and how to mend it."""
