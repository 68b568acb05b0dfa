"""The only code that imports pyqtgraph."""
