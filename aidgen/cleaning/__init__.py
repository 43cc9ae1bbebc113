"""Mending text that a scanner, a PDF or a hurried typist has garbled."""
