"""A published errata list: its items, what each claims, and the entries that it comes to."""
