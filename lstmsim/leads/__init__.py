"""The computed sentence that leads each view. Its cards are the evidence for it."""
