"""What every layer uses: errors, limits, array conventions, language, cancellation."""
