"""From a file's format to what it holds: parts, or text, cells and pages that need recovery."""
