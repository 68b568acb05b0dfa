"""What outlives the page's widgets: playing, training, loading, unsaved work."""
