"""One file for each tab. A view only arranges panels."""
